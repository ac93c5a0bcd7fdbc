"""Where a channel sits in its server, and what the bot may do there."""

from typing import Any, cast

import discord

from bot.model import refusals
from bot.model.refusals import Refusal

# Answers to interactions need none. These are for tournaments, files, and edits after 15 minutes.
PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True
)


def invite_link(application: int) -> str:
    return discord.utils.oauth_url(application, permissions=PERMISSIONS)


def parent_and_category(channel: object) -> tuple[int | None, int | None]:
    """Only a thread has a parent. Its category comes from the server's cache, if there is one."""
    if isinstance(channel, discord.Thread):
        return channel.parent_id, channel.parent.category_id if channel.parent else None
    return None, getattr(channel, "category_id", None)


def missing_to_post(permissions: discord.Permissions, *, in_thread: bool = False) -> tuple[str, ...]:
    """The permissions that a post there would lack, as Discord's API names them."""
    sending = "send_messages_in_threads" if in_thread else "send_messages"
    return tuple(name for name in ("view_channel", sending) if not getattr(permissions, name))


def own_permissions(interaction: discord.Interaction, chosen: discord.TextChannel) -> discord.Permissions:
    """In a channel that was chosen in a command. Discord sends them along, which discord.py ignores."""
    sent = cast(dict[str, Any], interaction.data)["resolved"]["channels"][str(chosen.id)]
    if "app_permissions" in sent:
        return discord.Permissions(int(sent["app_permissions"]))
    return chosen.permissions_for(chosen.guild.me)


def not_invited(interaction: discord.Interaction) -> Refusal | None:
    """In a server that added only the commands, the bot can answer and do nothing else."""
    if interaction.client.get_guild(interaction.guild_id or 0):
        return None
    return refusals.NotInvited(invite_link(interaction.application_id))


def cannot_post_here(interaction: discord.Interaction) -> Refusal | None:
    """Why a message that answers nobody would not appear where this interaction came from."""
    if refusal := not_invited(interaction):
        return refusal
    permissions, channel = interaction.app_permissions, interaction.channel
    if missing := missing_to_post(permissions, in_thread=isinstance(channel, discord.Thread)):
        return refusals.CannotPost(missing)
    if isinstance(channel, discord.Thread) and not permissions.manage_threads:
        if channel.locked:
            return refusals.ThreadLocked()
        # The gateway tells the bot of a private thread only once it has been added.
        if channel.is_private() and channel.guild.get_thread(channel.id) is None:
            return refusals.NotInThread()
    return None
