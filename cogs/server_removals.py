"""Noting when a server removes the bot, and when it comes back."""

from collections.abc import Awaitable

import discord
from discord.ext import commands

from bot.casino.admin import removals
from bot.runtime import faults
from bot.store.connection import StorageError
from cogs.base import Cog


class ServerRemovals(Cog):
    """An outage is no removal: discord.py gives it another event, and keeps the server in `guilds`."""

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await _noted(self.bot.runner.run(removals.removed, guild.id))

    @commands.Cog.listener("on_guild_available")
    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await _noted(self.bot.runner.run(removals.returned, guild.id))

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        present = {guild.id for guild in self.bot.guilds}
        await _noted(self.bot.runner.run(removals.catch_up, present, long=True))


async def _noted(storing: Awaitable[None]) -> None:
    """What is missed here is made good at the next start."""
    try:
        await storing
    except StorageError as error:
        faults.report("noting which servers have the bot", error)
