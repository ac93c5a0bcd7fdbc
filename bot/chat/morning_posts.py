"""Sending each server's morning post."""

import asyncio
from functools import partial

from bot.casino.players import mornings, news
from bot.casino.players.news import News
from bot.chat.painter import Errand, Messages
from bot.chat.payloads import post
from bot.chat.roster import Roster
from bot.chat.transport import Transport
from bot.runtime import faults
from bot.runtime.faults import Undelivered
from bot.runtime.runner import Runner
from bot.screens.language import language
from bot.screens.players import morning_post
from bot.store.calendars import Calendar, ChannelFault

AT_ONCE = 16
"""Each makes one request at a time. So however many servers wake together, play waits behind only these."""


class MorningPosts(Messages):
    def __init__(self, transport: Transport, runner: Runner, roster: Roster) -> None:
        super().__init__(transport, runner)
        self._roster = roster
        self._turns = asyncio.Semaphore(AT_ONCE)

    async def draw(self, server: int) -> Errand:
        """Nothing is read before its turn, which may be minutes away."""
        return Errand(None, partial(self._serve, server))

    async def _serve(self, server: int) -> None:
        async with self._turns:
            if (due := await self._runner.read(mornings.due, server)) is None:
                return
            calendar, day, wanted = due
            fault = await self._post(calendar, day) if wanted else None
            await self._runner.run(mornings.done, calendar, day, wanted and not fault, fault)

    async def _post(self, calendar: Calendar, day: int) -> ChannelFault | None:
        told, channel = await self._news(calendar, day), calendar.channel
        lang = language(told.settings.language or calendar.language, told.settings.symbol)
        screen = morning_post.post(lang, told, told.settings.allow_rounds(self._transport.places(channel)))
        try:
            await self._transport.post_in_channel(channel, post(screen, "morning", day, channel))
        except Undelivered as error:
            if error.passing:
                raise
            faults.report(f"the morning post of server {calendar.server}", error)
            return ChannelFault.DELETED if error.code == faults.UNKNOWN_CHANNEL else ChannelFault.REFUSED
        return None

    async def _news(self, calendar: Calendar, day: int) -> News:
        """Each leaver makes room for another name, whose owner may have left too."""
        asked: set[int] = set()
        while True:
            told = await self._runner.read(news.of_morning, calendar, day)
            if not await self._roster.find_leavers(calendar.server, told.users - asked):
                return told
            asked |= told.users
