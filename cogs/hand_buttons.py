"""The buttons under a solo hand."""

from contextlib import suppress

from bot.casino.play import solo
from bot.chat.call import Answer, Call
from bot.chat.incoming import made_at
from bot.chat.router import button
from bot.engine.rules import Move
from bot.runtime import faults
from bot.runtime.faults import Undelivered
from bot.screens import steps
from bot.screens.coaching import puzzle_hand
from bot.screens.play import solo_hand
from bot.screens.screen import Action
from cogs.base import COSTLY_MOVES, Cog

SCROLLED_AWAY_SECONDS = 60


class HandButtons(Cog):
    @button(Action.MOVE)
    async def move(self, call: Call, round_id: int, step: int, move: Move) -> None:
        view = await self.press(call, solo.play, round_id, step, move, costly=move in COSTLY_MOVES)
        await self.edit_round(call, view)
        await self.note_blunder(call, view)

    @button(Action.AGAIN)
    async def again(self, call: Call, round_id: int, times: int) -> None:
        await self._bet_again(call, round_id, times)

    @button(Action.REBET)
    async def rebet(self, call: Call, round_id: int, chips: int) -> None:
        await self._bet_again(call, round_id, str(chips))

    @button(Action.ASK_BET)
    async def ask_for_bet(self, call: Call, after_round: int) -> None:
        await call.ask(solo_hand.bet_form(call.language, Action.BET_WITH, after_round))

    @button(Action.BET_WITH)
    async def bet_with(self, call: Call, after_round: int) -> None:
        amount, seed = call.typed_bet
        if after_round and await call.read(solo.can_follow, after_round):
            await self._bet_again(call, after_round, amount, seed)
        else:
            under_private_hand = bool(after_round) and call.request.private
            await self.deal_hand(call, amount, seed, under_private_hand or None)

    @button(Action.ASK_PRIVATE_BET)
    async def ask_for_private_bet(self, call: Call) -> None:
        await call.ask(solo_hand.bet_form(call.language, Action.PRIVATE_BET_WITH))

    @button(Action.PRIVATE_BET_WITH)
    async def private_bet_with(self, call: Call) -> None:
        await self.deal_hand(call, *call.typed_bet, private=True)

    @button(Action.SHARE_HAND)
    async def share(self, call: Call, round_id: int) -> None:
        if await self.ignores_second_tap(call):  # it lies where Hint was
            return
        view = await call.run(solo.share, round_id)
        try:
            await self.edit_round(call, view._replace(posted=True))
            if not view.posted:
                await call.reply(solo_hand.shared_result(call.shared_language, view), public=True)
        except Undelivered as error:
            if view.posted:
                raise
            faults.report("sharing a hand", error)
            await self.bot.runner.run(solo.unshare, round_id)
            with suppress(Undelivered):
                await self.edit_round(call, view)
            await call.notify(puzzle_hand.NOT_SHARED)

    @button(Action.DAILY_ON_RESULT)
    async def refill(self, call: Call, round_id: int) -> None:
        await self.edit_round(call, await self.press(call, solo.refill, round_id, costly=True))

    async def _bet_again(self, call: Call, round_id: int, bet: int | str, seed: str | None = None) -> None:
        call.other_amount = steps.PRIVATE_BET if call.request.private else steps.BET
        result = call.request.message
        recent = result is not None and call.request.at - made_at(result) < SCROLLED_AWAY_SECONDS
        if recent or call.request.private or self.bot.double_taps.is_second_tap(call.request, costly=True):
            await self.edit_round(
                call, await self.press(call, solo.again, round_id, bet, True, seed, costly=True)
            )
        else:
            hidden = self.bot.runner.peek(solo.is_private, call.request, False)
            call.expect(Answer.PRIVATE if hidden else Answer.PUBLIC)
            await self.post_round(call, await call.run(solo.again, round_id, bet, False, seed))
