"""Challenges, and the moves of a duel. Its bets are a final's, in `tournament_buttons.py`."""

from collections.abc import Awaitable

from bot.casino.contests import challenges, duels
from bot.casino.contests.challenges import Made
from bot.casino.play.views import Effect, View
from bot.casino.transaction import Outdated, Subject
from bot.chat.call import Answer, Call
from bot.chat.router import button
from bot.engine.rules import Move
from bot.model.request import Person
from bot.screens.contests import duel_challenge
from bot.screens.language import language
from bot.screens.screen import Action
from cogs.base import COSTLY_MOVES, Cog


class DuelButtons(Cog):
    async def challenge(self, call: Call, rival: Person | None, amount: str | None) -> None:
        await self._post(call, call.run(challenges.make, rival, amount))

    @button(Action.CHALLENGE)
    async def challenge_anyone(self, call: Call) -> None:
        if not await self.ignores_second_tap(call):  # it lies where Cancel was
            await self.challenge(call, None, None)

    @button(Action.REMATCH)
    async def rematch(self, call: Call, number: int) -> None:
        if not await self.ignores_second_tap(call):
            await self._post(call, call.run(challenges.rematch, number))

    @button(Action.ACCEPT)
    async def accept(self, call: Call, number: int) -> None:
        if await self.ignores_second_tap(call):
            return
        view = await call.run(challenges.accept, number)
        self.guard(call, view)
        await self.show_shared(call, view)

    @button(Action.CANCEL_CHALLENGE)
    async def cancel(self, call: Call, number: int) -> None:
        challenge = await call.run(challenges.cancel, number)
        self.bot.double_taps.note(call.request, Effect.CHANGED, self.bot.clock.now())
        await call.edit(duel_challenge.answered(language(challenge.language), challenge))

    @button(Action.DUEL_MOVE)
    async def move(self, call: Call, round_id: int, step: int, move: Move) -> None:
        view = await self.press(call, duels.play, round_id, step, move, costly=move in COSTLY_MOVES)
        await self.show_shared(call, view)

    async def _post(self, call: Call, making: Awaitable[Made | View]) -> None:
        call.expect(Answer.PUBLIC)
        if isinstance(made := await making, View):
            await self.post_round(call, made)
            return
        # A crossing challenge may close this one before it is posted, and that edit has to wait.
        async with self.bot.painter.lock(Outdated(Subject.CHALLENGE, made.challenge.id)):
            await call.reply(duel_challenge.offered(call.shared_language, made), public=True)
