"""The review of a player's mistakes."""

from collections.abc import Sequence

from bot.casino.coaching import review
from bot.casino.coaching.review import Graded, Review
from bot.casino.drill import lessons
from bot.chat.call import Answer, Call
from bot.chat.router import button
from bot.screens.coaching import mistakes
from bot.screens.drill import drill_set
from bot.screens.screen import Action
from cogs.base import Cog

ROUNDS_AT_ONCE = 25
"""Other people's presses get their turn between two batches."""


class Reviews(Cog):
    @button(Action.REVIEW)
    async def open(self, call: Call) -> None:
        call.expect(Answer.PRIVATE)
        await call.reply(mistakes.page(call.language, await self._review(call), 0))

    @button(Action.REVIEW_PAGE)
    async def turn(self, call: Call, number: int) -> None:
        await call.edit(mistakes.page(call.language, await self._review(call), number))

    @button(Action.DRILL_MISTAKES)
    async def drill(self, call: Call, number: int) -> None:
        call.expect(Answer.PRIVATE)
        found = await self._review(call)
        await self.bot.coach.table(found.of.rules, call.request.server)
        await call.reply(
            drill_set.drill(call.language, await call.run(lessons.go_over, found.lesson(number)))
        )

    async def graded(self, call: Call, rounds: Sequence[int]) -> list[Graded]:
        """The person's moves in these rounds, each under its own rules."""
        found = []
        for first in range(0, len(rounds), ROUNDS_AT_ONCE):
            for move in await call.read(review.moves_in, rounds[first : first + ROUNDS_AT_ONCE]):
                found.append(move.graded(await self.bot.coach.table(move.rules, call.request.server)))
        return found

    async def _review(self, call: Call) -> Review:
        latest = await call.read(review.latest)
        return Review(latest, review.mistakes_among(await self.graded(call, latest.rounds)))
