"""Staying on Discord's gateway. Left alone, discord.py gives up at the first thing that it cannot read."""

import asyncio
import logging
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import aiohttp
import discord
from discord.ext import commands

log = logging.getLogger(__name__)

AUTHENTICATION_FAILED = 4004
_WRONG_SHARDS = (4010, 4011)
FIRST_PAUSE, LONGEST_PAUSE = 1, 300
"""Seconds before connecting again. They double, as Discord resets a token that logs in 1,000 times a day."""
_MASKED_FIELDS = {"name": "", "position": 0, "bitrate": 0, "user_limit": 0}
"""Discord leaves these out of a channel that the bot cannot view, and discord.py needs them."""


def _in_one_line(record: logging.LogRecord) -> bool:
    """A failed connection is no bug, so its cause will do in place of a traceback."""
    if record.exc_info:
        record.msg, record.exc_info = f"{record.msg} ({type(record.exc_info[1]).__name__})", None
    return True


logging.getLogger("discord.shard").addFilter(_in_one_line)


class SteadyBot(commands.AutoShardedBot):
    """Once it has connected, only a bad token or `close` ends its connection."""

    def __init__(self, **options: Any) -> None:
        trace = aiohttp.TraceConfig()
        trace.on_request_start.append(self._add_user_agent)
        super().__init__(http_trace=trace, **options)
        self._listening: asyncio.Task[Any] | None = None
        parsers = self._connection.parsers
        # A session is of no use without its READY, so a fault in that one leads to a new connection.
        for event in parsers.keys() - {"READY"}:
            parsers[event] = partial(_parse, event, parsers[event])

    async def _add_user_agent(self, _: object, __: object, request: aiohttp.TraceRequestStartParams) -> None:
        """Discord requires it, and discord.py leaves it off its own answers, such as suggestions."""
        request.headers["User-Agent"] = self.http.user_agent

    async def connect(self, *, reconnect: bool = True) -> None:
        self._listening = asyncio.current_task()
        try:
            await self._stay_connected(reconnect)
        finally:
            self._listening = None

    async def _stay_connected(self, reconnect: bool) -> None:
        pause = FIRST_PAUSE
        while True:
            began, cause = time.monotonic(), "it was closed"
            try:
                await super().connect(reconnect=reconnect)
            except Exception as error:
                code = error.code if isinstance(error, discord.ConnectionClosed) else None
                if code == AUTHENTICATION_FAILED or not self.shards:
                    raise
                if code in _WRONG_SHARDS:
                    self.shard_count = None  # type: ignore[assignment]  # so Discord is asked again
                cause = f"close code {code}" if code else type(error).__name__
            if self.is_closed():
                return
            if time.monotonic() - began > LONGEST_PAUSE:
                pause = FIRST_PAUSE
            log.warning("The connection to Discord failed (%s), and is made again in %d s", cause, pause)
            for shard in self.shards.values():
                await shard.disconnect()
            await asyncio.sleep(pause)
            pause = min(2 * pause, LONGEST_PAUSE)

    async def launch_shards(self) -> None:
        """The same shards are used again, since one that was replaced could still wake and connect."""
        if self.shards and self.shard_count:
            for shard in self.shards.values():
                await shard.connect()
        else:
            await super().launch_shards()

    @property
    def giving_up(self) -> bool:
        """Whether a call of `close` is discord.py's own, after a fault that `connect` will get over."""
        return asyncio.current_task() is self._listening


def _parse(event: str, parser: Callable[[Any], None], data: Any) -> None:
    try:
        if event.startswith("CHANNEL_"):
            data = _MASKED_FIELDS | data
        elif event.startswith("GUILD_") and "channels" in data:
            data["channels"] = [_MASKED_FIELDS | each for each in data["channels"]]
        parser(data)
    except Exception as error:  # noqa: BLE001 - an event's boundary
        log.warning("Discord's event %s could not be read, and is skipped: %r", event, error)
