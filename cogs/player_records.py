"""A player's stats and past rounds, and the server's champions."""

from contextlib import suppress
from functools import partial

from bot.casino.coaching import review
from bot.casino.players import champions, standings
from bot.casino.transaction import settings_here
from bot.chat.call import Answer, Call
from bot.chat.roster import Listing
from bot.chat.router import button
from bot.client import Bot
from bot.model.refusals import CoachAway
from bot.model.request import Person
from bot.runtime.pictures import Pictures
from bot.screens.language import Language
from bot.screens.players import champion_list, player_stats, results
from bot.screens.screen import Action, Screen
from cogs.base import Cog
from cogs.reviews import Reviews


class PlayerRecords(Cog):
    def __init__(self, bot: Bot, pictures: Pictures, reviews: Reviews) -> None:
        super().__init__(bot)
        self._pictures, self._reviews = pictures, reviews

    async def stats(self, call: Call, whose: Person) -> None:
        settings, standing = await call.read(settings_here), await call.read(standings.standing, whose)
        call.expect(Answer.PUBLIC if standing.public else Answer.PRIVATE)
        with suppress(CoachAway):  # only the habits need the chart
            await self.bot.coach.table(settings.rules, call.request.server)
        standing = await call.read(standings.standing, whose)
        lang = call.language_for(standing.public)
        picture = await self._pictures.luck(call.request, lang, standing.curve)
        await call.reply_with_file(
            player_stats.stats(lang, standing, picture),
            player_stats.stats(lang, standing),
            public=standing.public,
        )

    async def champions(self, call: Call) -> None:
        await self.bot.roster.show(call, partial(_champions, call, 0))

    @button(Action.CHAMPIONS)
    async def turn_champions(self, call: Call, viewer: int, page: int) -> None:
        await self.bot.roster.turn(call, partial(_champions, call, page), viewer)

    async def history(self, call: Call) -> None:
        await call.reply(await self._history(call, 0))

    @button(Action.HISTORY)
    async def turn_history(self, call: Call, page: int) -> None:
        await call.edit(await self._history(call, page))

    async def _history(self, call: Call, page: int) -> Screen:
        past, moves = await call.read(standings.history, page), []
        with suppress(CoachAway):  # the rounds are still worth showing
            moves = await self._reviews.graded(call, [each.number for each in past.page.rows])
        return results.history(call.language, past, review.by_round(moves))


async def _champions(call: Call, page: int, lang: Language) -> Listing:
    shown = await call.read(champions.champions, page)
    return Listing(champion_list.champions(lang, shown), shown.users)
