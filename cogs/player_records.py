"""A player's stats and past rounds."""

from bot.casino.economy import standings
from bot.chat.call import Answer, Call
from bot.chat.router import button
from bot.client import Bot
from bot.model.request import Person
from bot.runtime.pictures import Pictures
from bot.screens.economy import results
from bot.screens.screen import Action
from cogs.base import Cog


class PlayerRecords(Cog):
    def __init__(self, bot: Bot, pictures: Pictures) -> None:
        super().__init__(bot)
        self._pictures = pictures

    async def stats(self, call: Call, whose: Person) -> None:
        standing, own = await call.read(standings.standing, whose), whose.user == call.request.person.user
        call.expect(Answer.PUBLIC if standing.public else Answer.PRIVATE)
        picture = await self._pictures.luck(call.request, standing.curve)
        await call.reply_with_file(
            results.stats(standing, picture, own=own),
            results.stats(standing, own=own),
            public=standing.public,
        )

    async def history(self, call: Call) -> None:
        await call.reply(results.history(await call.read(standings.history)))

    @button(Action.HISTORY)
    async def turn_history(self, call: Call, page: int) -> None:
        await call.edit(results.history(await call.read(standings.history, page)))
