"""Asking Discord for the names that the casino does not know."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from bot.chat.transport import Transport
from bot.runtime.faults import Undelivered

PATIENCE_SECONDS = 5


class Found(NamedTuple):
    name: str
    is_member: bool


class Names:
    def __init__(self, transport: Transport) -> None:
        self._transport = transport
        self._running: set[asyncio.Task[Found | None]] = set()

    async def look_up(self, server: int, users: Iterable[int]) -> dict[int, str]:
        return {user: each.name for user, each in (await self.find(server, users)).items()}

    async def find(self, server: int, users: Iterable[int]) -> dict[int, Found]:
        """Those who could be found in time, with their display names."""
        tasks = {user: asyncio.create_task(self._find(server, user)) for user in set(users)}
        for task in tasks.values():
            self._running.add(task)
            task.add_done_callback(self._running.discard)
        if tasks:
            # A slow one is left to finish: cancelling it during a global 429 would block all later requests.
            await asyncio.wait(tasks.values(), timeout=PATIENCE_SECONDS)
        return {user: found for user, task in tasks.items() if task.done() and (found := task.result())}

    async def _find(self, server: int, user: int) -> Found | None:
        try:
            if name := await self._transport.member_name(server, user):
                return Found(name, is_member=True)
        except Undelivered as error:
            if error.passing:  # otherwise the bot is no member of the server, and their account will do
                return None
        with suppress(Undelivered), self._transport.sending():
            return Found((await self._transport.client.fetch_user(user)).display_name, is_member=False)
        return None
