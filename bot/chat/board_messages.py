"""Keeping each tournament's board up to date, as an ordinary message in its channel."""

import time
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from bot.casino.contests import scores, stages
from bot.casino.contests.scores import Board
from bot.casino.transaction import Outdated, Subject
from bot.chat.discord_clock import DiscordClock
from bot.chat.painter import Errand, Messages, Painter
from bot.chat.payloads import message, post
from bot.chat.transport import Transport
from bot.runtime import faults
from bot.runtime.faults import Undelivered
from bot.runtime.pictures import Pictures
from bot.runtime.runner import Runner
from bot.screens.contests import tournament_board
from bot.screens.language import language
from bot.store.tournaments import Stage

CHECK_SECONDS = 20
"""While the heats' clock runs, an unchanged board is sent this often: only an edit finds it deleted."""


class _Sent(NamedTuple):
    board: Board
    at: float


class BoardMessages(Messages):
    gaps = 6
    """Discord allows a channel three edits of old messages in six seconds."""

    def __init__(
        self, painter: Painter, transport: Transport, runner: Runner, clock: DiscordClock, pictures: Pictures
    ) -> None:
        super().__init__(transport, runner)
        self._painter, self._clock, self._pictures = painter, clock, pictures
        self._sent: dict[int, _Sent] = {}

    def check(self, tournament: int) -> None:
        """Edit a board even if nothing has changed, and post it again if it is gone."""
        self._sent.pop(tournament, None)
        self._painter.try_again(Outdated(Subject.BOARD, tournament))

    async def draw(self, tournament: int) -> Errand | None:
        board, sent = await self._runner.read(scores.to_show, tournament), self._sent.get(tournament)
        if board is None or board.paying or (sent and not _is_due(board, sent)):
            return None
        return Errand(board.channel, partial(self._paint, board))

    async def _paint(self, board: Board) -> None:
        before, ended = self._sent.pop(board.id, None), board.stage in (Stage.OVER, Stage.CALLED_OFF)
        shown_in: int | None = None
        try:
            shown_in = await self._send(board)
        except Undelivered as error:
            await self._runner.run(stages.board_lost, board.id, not error.passing)
            if error.passing or not ended:
                raise
            faults.report("a tournament's result", error)
        if shown_in != board.message or not before or before.board.stage is not board.stage:
            await self._runner.run(stages.board_shown, board.id, board.stage, shown_in)
        if not ended:
            self._sent[board.id] = _Sent(board._replace(message=shown_in), time.monotonic())
        elif shown_in and board.stage is Stage.OVER:
            await self._add_picture(board, shown_in)

    async def _send(self, board: Board) -> int:
        """Returns the id of the message that shows it."""
        lang = language(board.language, board.symbol)
        screen = tournament_board.board(lang, board._replace(ends_at=self._clock.from_host(board.ends_at)))
        if board.message:
            try:
                await self._transport.edit_in_channel(board.channel, board.message, message(screen))
            except Undelivered as error:
                if error.code not in faults.GONE:
                    raise
            else:
                if board.stage is not Stage.OVER:
                    return board.message
        # The result is posted anew, as the board has scrolled away above the final.
        return await self._transport.post_in_channel(
            board.channel, post(screen, "board", board.id, board.message)
        )

    async def _add_picture(self, board: Board, posted: int) -> None:
        """Afterwards, so that the champion does not wait for it."""
        lang = language(board.language, board.symbol)
        if picture := await self._pictures.stacks(lang, board):
            with suppress(Undelivered):  # the bot may not be allowed to attach files
                pictured = message(tournament_board.result(lang, board, picture))
                await self._transport.edit_in_channel(board.channel, posted, pictured)


def _is_due(board: Board, sent: _Sent) -> bool:
    # The heats' clock starts a little after their board was drawn, which is not worth an edit.
    if (
        abs(board.ends_at - sent.board.ends_at) > 2
        or board._replace(ends_at=sent.board.ends_at) != sent.board
    ):
        return True
    return board.stage is Stage.HEATS and time.monotonic() - sent.at >= CHECK_SECONDS
