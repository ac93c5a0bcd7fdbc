"""Asking Discord for the names that the casino does not know."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress

import discord

from bot.chat.transport import DISCORD_FAULTS

PATIENCE_SECONDS = 5


async def look_up(interaction: discord.Interaction, users: Iterable[int]) -> dict[int, str]:
    """The display names that could be found."""
    wanted = set(users)
    names = await asyncio.gather(*(_name(interaction, user) for user in wanted))
    return {user: name for user, name in zip(wanted, names, strict=True) if name}


async def _name(interaction: discord.Interaction, user: int) -> str | None:
    with suppress(*DISCORD_FAULTS):
        async with asyncio.timeout(PATIENCE_SECONDS):
            if interaction.guild:
                with suppress(discord.NotFound):  # they may have left the server
                    return (await interaction.guild.fetch_member(user)).display_name
            return (await interaction.client.fetch_user(user)).display_name
    return None
