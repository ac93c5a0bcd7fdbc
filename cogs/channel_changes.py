"""Noticing that a channel has been deleted."""

import discord
from discord.ext import commands

from bot.casino.admin import deleted_channels
from bot.runtime import faults
from cogs.base import Cog


class ChannelChanges(Cog):
    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._forget_missing(channel.guild)

    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        """Nothing else tells of those that were deleted while the bot was off, or out of the server."""
        if guild.channels:
            await self._forget_missing(guild)

    async def _forget_missing(self, guild: discord.Guild) -> None:
        try:
            named = await self.bot.runner.read(deleted_channels.named, guild.id)
            if deleted := [channel for channel in named if guild.get_channel(channel) is None]:
                await self.bot.runner.run(deleted_channels.forget, guild.id, deleted)
        except Exception as error:  # noqa: BLE001 - an event's boundary
            faults.report("forgetting a deleted channel", error)
