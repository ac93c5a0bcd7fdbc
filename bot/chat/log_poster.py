"""Sending what waits for each server's log channel, in order."""

import asyncio
import hashlib
import logging
import time
from http import HTTPStatus
from typing import NamedTuple

import discord

from bot.casino import mod_log
from bot.casino.admin import deleted_channels
from bot.casino.mod_log import Due
from bot.chat import names
from bot.chat.payloads import post
from bot.chat.transport import Transport
from bot.runtime import faults
from bot.runtime.faults import Undelivered
from bot.runtime.runner import Runner
from bot.screens.admin import log_post
from bot.screens.language import language
from bot.store.log_posts import LogChannel, LogPost

log = logging.getLogger(__name__)

POLL_SECONDS = 2
PAUSE_AFTER_FAULT, PAUSE_AFTER_REFUSAL, LONGEST_PAUSE = 2, 60, 900
"""In seconds. A pause doubles with each failure, as refused requests count toward a ban of the host."""


class _Pause(NamedTuple):
    seconds: float
    until: float


class LogPoster:
    def __init__(self, client: discord.Client, transport: Transport, runner: Runner) -> None:
        self._client, self._transport, self._runner = client, transport, runner
        self.tasks: dict[LogChannel, asyncio.Task[None]] = {}
        self._pauses: dict[LogChannel, _Pause] = {}

    async def tick(self) -> None:
        """Each channel has a task of its own, so that one that stalls holds up no other."""
        waiting = set(await self._runner.read(mod_log.waiting_channels))
        self._pauses = {channel: pause for channel, pause in self._pauses.items() if channel in waiting}
        for channel in waiting - self.tasks.keys():
            if channel not in self._pauses or self._pauses[channel].until <= time.monotonic():
                self.tasks[channel] = asyncio.create_task(self._send_all(channel))

    def try_again(self, server: int) -> None:
        """A moderator has just chosen a channel that works."""
        self._pauses = {channel: pause for channel, pause in self._pauses.items() if channel.server != server}

    async def _send_all(self, channel: LogChannel) -> None:
        try:
            try:
                while due := await self._runner.read(mod_log.next_due, channel):
                    await self._send(channel, due)
                    await self._runner.run(mod_log.sent, due.post)
                    self._pauses.pop(channel, None)
            except Undelivered as error:
                await self._failed(channel, error)
        except Exception as error:  # noqa: BLE001 - a background job's boundary
            self._pause(channel, PAUSE_AFTER_REFUSAL)
            faults.report("posting to a log channel", error)
        finally:
            del self.tasks[channel]

    async def _send(self, channel: LogChannel, due: Due) -> None:
        known = {user: name for user, name in due.names.items() if name}
        found = await names.find(self._client, self._transport, channel.server, due.names.keys() - known)
        known |= {user: each.name for user, each in found.items()}
        lang = language(due.settings.language, due.settings.symbol)

        async def send(shown: LogPost) -> None:
            screen = log_post.post(lang, shown, known)
            await self._transport.post_in_channel(channel.channel, post(screen, _nonce(channel, due.post)))

        try:
            await send(due.post)
        except Undelivered as error:
            if error.status != HTTPStatus.BAD_REQUEST or not due.post.reason:
                raise
            await send(due.post._replace(reason=None))  # a word that AutoMod blocks must not hide the change

    async def _failed(self, channel: LogChannel, error: Undelivered) -> None:
        if channel not in self._pauses:
            log.warning("Discord did not take a post for the log of server %d: %s", channel.server, error)
        self._pause(channel, PAUSE_AFTER_FAULT if error.passing else PAUSE_AFTER_REFUSAL)
        if error.code in faults.GONE:
            await self._runner.run(deleted_channels.forget, channel.server, [channel.channel])
        elif not error.passing and (dropped := await self._runner.run(mod_log.refused, channel)):
            log.warning("Gave up on %d old posts for the log of server %d", dropped, channel.server)

    def _pause(self, channel: LogChannel, least: float) -> None:
        last = self._pauses[channel].seconds if channel in self._pauses else 0
        seconds = min(max(2 * last, least), LONGEST_PAUSE)
        self._pauses[channel] = _Pause(seconds, time.monotonic() + seconds)


def _nonce(channel: LogChannel, waiting: LogPost) -> str:
    """Ids alone will not do, as a later post can have them again."""
    parts = (channel.channel, waiting.memo, waiting.at, waiting.event.value, waiting.details)
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:24]
