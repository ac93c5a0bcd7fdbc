"""Asking Discord for the names that the casino does not know."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress

import discord

from bot.chat.call import Call
from bot.chat.transport import Transport
from bot.runtime.faults import Undelivered

PATIENCE_SECONDS = 5


_running: set[asyncio.Task[str | None]] = set()


async def look_up(call: Call, users: Iterable[int]) -> dict[int, str]:
    return await in_server(call.interaction.client, call.transport, call.request.server, users)


async def in_server(
    client: discord.Client, transport: Transport, server: int, users: Iterable[int]
) -> dict[int, str]:
    """The display names that could be found in time."""
    tasks = {user: asyncio.create_task(_name(client, transport, server, user)) for user in set(users)}
    for task in tasks.values():
        _running.add(task)
        task.add_done_callback(_running.discard)
    if tasks:
        # A slow one is left to finish: cancelling it during a global 429 would block all later requests.
        await asyncio.wait(tasks.values(), timeout=PATIENCE_SECONDS)
    return {user: name for user, task in tasks.items() if task.done() and (name := task.result())}


async def _name(client: discord.Client, transport: Transport, server: int, user: int) -> str | None:
    with suppress(Undelivered), transport.sending():
        with suppress(discord.NotFound):  # they may have left the server
            member = await client.http.get_member(server, user)
            return member.get("nick") or member["user"].get("global_name") or member["user"]["username"]
        return (await client.fetch_user(user)).display_name
    return None
