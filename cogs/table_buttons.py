"""The buttons of a shared table."""

from collections.abc import Awaitable

from bot.casino.play import tables, views
from bot.casino.play.views import View
from bot.chat.call import Answer, Call
from bot.chat.router import button
from bot.engine.rules import Move
from bot.model.refusals import LobbyClosed, TableDealt
from bot.screens import steps
from bot.screens.play import shared_table
from bot.screens.screen import Action
from bot.store.rounds import State
from cogs.base import COSTLY_MOVES, Cog


class TableButtons(Cog):
    @button(Action.JOIN)
    async def join(self, call: Call, round_id: int) -> None:
        await self._show(call, round_id, self.press(call, tables.join, round_id, None, None, costly=True))

    @button(Action.OTHER_BET)
    async def ask_for_bet(self, call: Call, round_id: int) -> None:
        await call.ask(shared_table.seat_form(call.language, round_id))

    @button(Action.JOIN_WITH)
    async def join_with(self, call: Call, round_id: int) -> None:
        await self._join_with(call, round_id, *call.typed_bet)

    @button(Action.JOIN_FOR)
    async def join_for(self, call: Call, round_id: int, chips: int) -> None:
        await self._join_with(call, round_id, str(chips), None)

    @button(Action.STAY)
    async def stay(self, call: Call, round_id: int) -> None:
        await self._show(call, round_id, self.press(call, tables.stay, round_id, costly=True))

    @button(Action.LEAVE)
    async def leave(self, call: Call, round_id: int) -> None:
        await self._show(call, round_id, self.press(call, tables.leave, round_id, costly=True))

    @button(Action.DEAL)
    async def deal(self, call: Call, round_id: int) -> None:
        await self._show(call, round_id, self.press(call, tables.deal, round_id, costly=True))

    @button(Action.TABLE_MOVE)
    async def move(self, call: Call, round_id: int, step: int, move: Move) -> None:
        press = self.press(call, tables.play, round_id, step, move, costly=move in COSTLY_MOVES)
        await self._show(call, round_id, press)

    @button(Action.TABLE_AGAIN)
    async def again(self, call: Call, round_id: int) -> None:
        if self.bot.double_taps.is_second_tap(call.request, costly=True):
            await self._show(call, round_id, call.read(views.present, round_id))
            return
        call.expect(Answer.PUBLIC)
        call.other_amount = steps.BET
        view, opened = await call.run(tables.again, round_id)
        await (
            self.post_round(call, view)
            if opened
            else call.reply(shared_table.joined(call.language, view, call.request.person.user))
        )

    @button(Action.NEW_TABLE)
    async def new_table(self, call: Call, chips: int) -> None:
        if await self.ignores_second_tap(call):
            return
        call.expect(Answer.PUBLIC)
        call.other_amount = steps.BET
        await self.start_round(call, call.run(tables.open_lobby, str(chips)))

    async def _join_with(self, call: Call, round_id: int, amount: str, seed: str | None) -> None:
        user = call.request.person.user
        view = await self._act(
            call, round_id, self.press(call, tables.join, round_id, amount, seed, costly=False)
        )
        if view.state is State.OPEN and user in dict(view.company.awaited):
            await call.reply(
                shared_table.too_late(call.language, view, await call.run(tables.read_bet, amount))
            )
        elif call.request.private:  # a private note must not become the table's message
            await call.edit(shared_table.joined(call.language, view, user))
        else:
            await self.show_shared(call, view)

    async def _show(self, call: Call, round_id: int, press: Awaitable[View]) -> None:
        view = await self._act(call, round_id, press)
        await self.show_shared(call, view)
        await self.note_blunder(call, view)

    async def _act(self, call: Call, round_id: int, press: Awaitable[View]) -> View:
        call.other_amount = steps.other_bet(round_id)
        try:
            return await press
        except (TableDealt, LobbyClosed):
            # The presser may be looking at an old picture.
            self.bot.rounds.check((await call.read(views.present, round_id)).sitting)
            raise
