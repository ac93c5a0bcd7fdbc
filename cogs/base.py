"""What the cogs share."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar, TypeVarTuple

from discord.ext import commands

from bot.casino import receipts
from bot.casino.play import clocks, solo, tables, views
from bot.casino.play.views import Effect, View
from bot.casino.transaction import Transaction
from bot.chat.call import Answer, Call
from bot.chat.payloads import message
from bot.client import Bot
from bot.engine.rules import Move
from bot.model.refusals import LobbyNotShown, SeatedAtTable
from bot.model.request import Request
from bot.runtime import faults
from bot.runtime.faults import ALREADY_ANSWERED, TOO_LATE, Undelivered
from bot.screens import steps
from bot.screens.coaching import advice
from bot.screens.screen import Screen
from bot.store.rounds import State

log = logging.getLogger("bot.moderation")

COSTLY_MOVES = (Move.DOUBLE, Move.SPLIT, Move.INSURE, Move.SURRENDER)
T = TypeVar("T")
Ts = TypeVarTuple("Ts")


def log_change(call: Call, what: str) -> None:
    """Ids and amounts only: names and reasons stay out of the log."""
    log.info("Server %d: user %d %s", call.request.server, call.request.person.user, what)


def keep(held: dict[int, T], question: int, value: T) -> None:
    """For as long as a question can be answered."""
    held[question] = value
    asyncio.get_running_loop().call_later(receipts.LASTS_SECONDS, held.pop, question, None)


class Cog(commands.Cog):
    def __init__(self, bot: Bot) -> None:
        self.bot = bot

    async def press(
        self,
        call: Call,
        use_case: Callable[[Transaction, Request, int, *Ts], View],
        round_id: int,
        *arguments: *Ts,
        costly: bool,
    ) -> View:
        """Act on a press under a round. A second tap only gets to see how things stand."""
        if self.bot.double_taps.is_second_tap(call.request, costly=costly):
            claimed = self.bot.double_taps.claimed(call.request)
            return (await call.read(views.present, round_id))._replace(claimed=claimed)

        def act(tx: Transaction, request: Request) -> View:
            return views.up_to_date(tx, use_case(tx, request, round_id, *arguments))

        view = await call.run(act)
        self.guard(call, view)
        return view

    async def ignores_second_tap(self, call: Call) -> bool:
        """For a button that has just taken another's place. A second tap is only acknowledged."""
        if is_second := self.bot.double_taps.is_second_tap(call.request, costly=True):
            await call.acknowledge()
        return is_second

    async def ask_next(self, call: Call, screen: Screen) -> None:
        """Put a new question in the old one's place, where a second tap must not answer it."""
        self.bot.double_taps.note(call.request, Effect.DEALT, self.bot.clock.now())
        await call.edit(screen)
        # Again from now, when the new buttons have appeared.
        self.bot.double_taps.note(call.request, Effect.DEALT, self.bot.clock.now())

    def guard(self, call: Call, view: View) -> None:
        """Start the time in which a press is taken for a second tap."""
        self.bot.double_taps.note(call.request, view.effect, self.bot.clock.now(), view.claimed)

    async def deal_hand(self, call: Call, amount: str, seed: str | None, private: bool | None) -> None:
        """Answer a bet with a solo hand in a new message."""
        hidden = self.bot.runner.peek(solo.is_private, call.request, private)
        call.other_amount = steps.PRIVATE_BET if hidden else steps.BET
        call.expect(Answer.PRIVATE if hidden else Answer.PUBLIC)
        await self.start_round(call, call.run(solo.bet, amount, seed, private), private=hidden)

    async def start_round(self, call: Call, starting: Awaitable[View], *, private: bool = False) -> None:
        """Show a new round. A player whose table has lost its message gets that table instead."""
        try:
            view = await starting
        except SeatedAtTable:
            table = await call.read(tables.seated_at)
            if table is None or await self.bot.rounds.reaches(table):
                raise
            view = await call.run(tables.post_again, table)
        await self.post_round(call, view, private=private and not view.shared)

    async def post_round(self, call: Call, view: View, *, private: bool = False) -> None:
        """Show a round in a new message."""
        self.bot.coach.prepare(view.rules, call.request.server)
        public = call.request.may_play_here(view.settings) and not (private or view.private or view.old_news)
        try:
            posted = await call.reply(self._screen(call, view), public=public)
        except Undelivered as error:
            if not await self.bot.runner.read(clocks.has_no_message, view.id):
                raise
            posted = await self._find_message(call, view, error)
        posting = call.request.posting._replace(
            message=posted, private=not public, follow_up=call.followed_up
        )
        self.bot.rounds.note_answer(view, posting)
        await self._note_seen(view)

    async def edit_round(self, call: Call, view: View) -> None:
        """Show a round in the message that was pressed, unless that would make a private hand public."""
        if view.private and not call.request.private:
            await self.post_round(call, view)
            return
        screen, request = self._screen(call, view), call.request
        async with self.bot.rounds.lock(view.sitting):
            self.guard(call, view)  # from now, when the new buttons go out
            try:
                await call.edit(screen)
            except Undelivered as error:
                # The move is made, and the message may still be reached through its channel.
                if (
                    request.message
                    and not request.private
                    and (error.code == TOO_LATE or error.status is None)
                ):
                    with suppress(Undelivered):
                        await self.bot.transport.edit_in_channel(
                            request.channel, request.message, message(screen)
                        )
                        self.bot.rounds.note_shown(view)
                raise
            self.bot.rounds.note_answer(view, request.posting)
        await self._note_seen(view)

    async def note_blunder(self, call: Call, view: View) -> None:
        if view.blunder:
            await call.tell(advice.first_blunder(call.language, *view.blunder))

    async def _note_seen(self, view: View) -> None:
        if view.private and view.finished:
            await self.bot.runner.run(solo.note_seen, view.id)

    async def show_shared(self, call: Call, view: View) -> None:
        """Answer a press under a message that several people use.

        The answer carries the update, which costs none of the channel's edits. But if another request for
        that message is under way, the press is only acknowledged, and the painter shows the newest state.
        """
        rounds, taps = self.bot.rounds, self.bot.double_taps
        if not (rounds.lock(view.sitting).locked() or call.request.message in rounds.left_behind):
            taps.painted(view.sitting, self.bot.clock.now())
            await self.edit_round(call, view)
            return
        if view.effect is not Effect.NONE:
            taps.await_painting(call.request, view.sitting)
        if await call.acknowledge():
            rounds.note_token(view.sitting, call.request.posting)

    def _screen(self, call: Call, view: View) -> Screen:
        if view.settings.channel_limits:  # a result then offers this channel's bets
            view = view._replace(places=call.request.places)
        return self.bot.rounds.screen(view, call.language)

    async def _find_message(self, call: Call, view: View, error: Undelivered) -> int:
        """An answer may have arrived though its reply was lost, and then an edit finds it."""
        if (error.passing or error.code == ALREADY_ANSWERED) and not call.followed_up:
            with suppress(Undelivered):
                return await self.bot.transport.edit_original(
                    call.request.token, message(self._screen(call, view))
                )
        await self.bot.runner.run(clocks.message_gone, view.id, None)
        if view.state is not State.LOBBY or view.contest:  # only a table's lobby has closed
            raise error
        faults.report("a new table", error)
        raise LobbyNotShown
