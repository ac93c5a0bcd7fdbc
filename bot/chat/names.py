"""Asking Discord for the names that the casino does not know."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

import discord

from bot.chat.call import Call
from bot.chat.transport import Transport
from bot.runtime.faults import Undelivered

PATIENCE_SECONDS = 5


class Found(NamedTuple):
    name: str
    is_member: bool


_running: set[asyncio.Task[Found | None]] = set()


async def look_up(call: Call, users: Iterable[int]) -> dict[int, str]:
    found = await find(call.transport.client, call.transport, call.request.server, users)
    return {user: each.name for user, each in found.items()}


async def find(
    client: discord.Client, transport: Transport, server: int, users: Iterable[int]
) -> dict[int, Found]:
    """Those who could be found in time, with their display names."""
    tasks = {user: asyncio.create_task(_find(client, transport, server, user)) for user in set(users)}
    for task in tasks.values():
        _running.add(task)
        task.add_done_callback(_running.discard)
    if tasks:
        # A slow one is left to finish: cancelling it during a global 429 would block all later requests.
        await asyncio.wait(tasks.values(), timeout=PATIENCE_SECONDS)
    return {user: found for user, task in tasks.items() if task.done() and (found := task.result())}


async def _find(client: discord.Client, transport: Transport, server: int, user: int) -> Found | None:
    with suppress(Undelivered), transport.sending():
        # They may have left the server, or the bot may be no member of it.
        with suppress(discord.NotFound, discord.Forbidden):
            member = await client.http.get_member(server, user)
            name = member.get("nick") or member["user"].get("global_name") or member["user"]["username"]
            return Found(name, is_member=True)
        return Found((await client.fetch_user(user)).display_name, is_member=False)
    return None
