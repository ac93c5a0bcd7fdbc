"""The daily puzzle."""

from contextlib import suppress

from bot.casino.coaching import puzzle
from bot.chat.call import Answer, Call
from bot.chat.router import button
from bot.engine.rules import Move
from bot.model.refusals import CoachAway
from bot.runtime import faults
from bot.runtime.faults import Undelivered
from bot.screens.coaching import puzzle_hand
from bot.screens.screen import Action
from cogs.base import Cog


class DailyPuzzle(Cog):
    @button(Action.PUZZLE)
    async def open(self, call: Call) -> None:
        call.expect(Answer.PRIVATE)
        await self._wake_coach(call)
        await call.reply(puzzle_hand.puzzle(call.language, await call.run(puzzle.resume)))

    @button(Action.PUZZLE_MOVE)
    async def answer(self, call: Call, day: int, number: int, move: Move) -> None:
        if await self._was_second_tap(call, day):
            return
        await self._wake_coach(call)  # in case the day has turned
        state = await call.run(puzzle.answer, day, number, move)
        await self.ask_next(call, puzzle_hand.puzzle(call.language, state))

    @button(Action.SHARE_PUZZLE)
    async def share(self, call: Call, day: int) -> None:
        if await self._was_second_tap(call, day):
            return
        lang, outcome = call.language, await call.run(puzzle.share, day)
        spent = puzzle_hand.puzzle(lang, outcome._replace(shared=True))
        if outcome.shared:
            await call.edit(spent)
            return
        try:
            await call.edit(spent)
            await call.reply(
                puzzle_hand.squares(call.shared_language, call.request.person.name, outcome), public=True
            )
        except Undelivered as error:
            faults.report("sharing a puzzle's result", error)
            await self.bot.runner.run(puzzle.unshare, call.request, day)
            with suppress(Undelivered):
                await call.edit(puzzle_hand.puzzle(lang, outcome))
            await call.notify(puzzle_hand.NOT_SHARED)

    async def _wake_coach(self, call: Call) -> None:
        """Only setting a day's puzzle takes the coach, and that use case refuses if it is away."""
        if rules := await call.read(puzzle.rules_to_solve):
            with suppress(CoachAway):
                await self.bot.coach.table(rules, call.request.server)

    async def _was_second_tap(self, call: Call, day: int) -> bool:
        """A second tap only gets to see how things stand."""
        if second := self.bot.double_taps.is_second_tap(call.request, costly=True):
            await call.edit(puzzle_hand.puzzle(call.language, await call.run(puzzle.look, day)))
        return second
