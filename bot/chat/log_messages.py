"""Sending what waits for each server's log channel, in order."""

import logging
from functools import partial
from http import HTTPStatus

from bot.casino import mod_log
from bot.casino.admin import deleted_channels
from bot.casino.mod_log import NextPost
from bot.chat.names import Names
from bot.chat.painter import Errand, Messages
from bot.chat.payloads import post
from bot.chat.transport import Transport
from bot.runtime import faults
from bot.runtime.faults import Undelivered
from bot.runtime.runner import Runner
from bot.screens.admin import log_post
from bot.screens.language import language
from bot.store.log_posts import LogChannel, LogPost

log = logging.getLogger(__name__)


class LogMessages(Messages):
    def __init__(self, transport: Transport, runner: Runner, names: Names) -> None:
        super().__init__(transport, runner)
        self._names = names

    async def draw(self, server: int) -> Errand | None:
        due = await self._runner.read(mod_log.next_post, server)
        return due and Errand(due.post.channel, partial(self._post, server, due))

    async def _post(self, server: int, due: NextPost) -> None:
        channel = due.post.channel
        try:
            await self._send(server, due)
        except Undelivered as error:
            if error.code == faults.UNKNOWN_CHANNEL:
                await self._runner.run(deleted_channels.forget, server, [channel])
            elif not error.passing and (
                dropped := await self._runner.run(mod_log.refused, LogChannel(server, channel))
            ):
                log.warning("Gave up on %d old posts for the log of server %d", dropped, server)
            raise
        await self._runner.run(mod_log.sent, server, due.post)

    async def _send(self, server: int, due: NextPost) -> None:
        known = {user: name for user, name in due.names.items() if name}
        known |= await self._names.look_up(server, due.names.keys() - known)
        lang = language(due.settings.language, due.settings.symbol)
        # Its id will not do, as a later post can have that again.
        identity = due.post.channel, due.post.memo, due.post.at, due.post.event, due.post.details

        async def send(shown: LogPost) -> None:
            screen = log_post.post(lang, shown, known, due.winners)
            await self._transport.post_in_channel(shown.channel, post(screen, *identity))

        try:
            await send(due.post)
        except Undelivered as error:
            if error.status != HTTPStatus.BAD_REQUEST or not due.post.reason:
                raise
            await send(due.post._replace(reason=None))  # a word that AutoMod blocks must not hide the change
