"""Keeping each tournament's board up to date, as an ordinary message in its channel."""

import asyncio
import hashlib
import logging
import time
from contextlib import suppress
from typing import NamedTuple

from bot.casino.contests import scores, stages
from bot.casino.contests.scores import Board
from bot.chat.discord_clock import DiscordClock
from bot.chat.payloads import message, post
from bot.chat.transport import Transport
from bot.runtime import faults
from bot.runtime.faults import Undelivered
from bot.runtime.pictures import Pictures
from bot.runtime.runner import Runner
from bot.screens.contests import tournament_board
from bot.screens.language import language
from bot.store.tournaments import Stage

log = logging.getLogger(__name__)

REDRAW_SECONDS = 3
"""Discord allows a channel three edits of old messages in six seconds."""
CHECK_SECONDS = 20
"""An unchanged board is sent this often, since only an edit finds out that it was deleted."""


class _Sent(NamedTuple):
    board: Board
    at: float
    refused: bool


class BoardPainter:
    def __init__(self, transport: Transport, runner: Runner, clock: DiscordClock, pictures: Pictures) -> None:
        self._transport, self._runner, self._clock, self._pictures = transport, runner, clock, pictures
        self.tasks: dict[int, asyncio.Task[None]] = {}
        self._sent: dict[int, _Sent] = {}

    async def tick(self) -> None:
        """Each board has a task of its own, so that one that stalls holds up no other."""
        busy = set(self.tasks)  # taken first, as one that ends during the read would be drawn from old rows
        for board in await self._runner.read(scores.boards):
            if board.id not in busy and self._is_due(board):
                self.tasks[board.id] = asyncio.create_task(self._paint(board))

    def _is_due(self, board: Board) -> bool:
        if (sent := self._sent.get(board.id)) is None:
            return True
        changed = sent.board != board and (not sent.refused or sent.board.stage is not board.stage)
        return changed or time.monotonic() - sent.at >= CHECK_SECONDS

    async def _paint(self, board: Board) -> None:
        ended, before = board.stage in (Stage.OVER, Stage.CALLED_OFF), self._sent.get(board.id)
        try:
            try:
                shown_in: int | None = await self._send(board)
            except Undelivered as error:
                if not (before and before.refused):
                    log.warning("Discord did not take the board of tournament %d: %s", board.id, error)
                self._sent[board.id] = _Sent(board, time.monotonic(), refused=True)
                if not ended:
                    await self._runner.run(stages.board_lost, board.id)
                if error.passing or not ended:
                    return
                shown_in = None
            else:
                self._sent[board.id] = _Sent(
                    board._replace(message=shown_in), time.monotonic(), refused=False
                )
            if (
                ended
                or shown_in != board.message
                or not before
                or before.refused
                or before.board.stage is not board.stage
            ):
                await self._runner.run(stages.board_shown, board.id, board.stage, shown_in)
            if ended:
                del self._sent[board.id]
        except Exception as error:  # noqa: BLE001 - a background job's boundary
            self._sent.pop(board.id, None)
            faults.report("drawing a tournament's board", error)
        finally:
            del self.tasks[board.id]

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
        nonce = hashlib.sha256(f"{board.id} {board.message}".encode()).hexdigest()[:24]
        if board.stage is Stage.OVER and (picture := await self._pictures.stacks(lang, board)):
            with suppress(Undelivered):  # the bot may not be allowed to attach files
                pictured = tournament_board.result(lang, board, picture)
                return await self._transport.post_in_channel(board.channel, post(pictured, nonce))
        return await self._transport.post_in_channel(board.channel, post(screen, nonce))
