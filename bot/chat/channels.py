"""Where a channel sits in its server, and what the bot may do there."""

from typing import Any, cast

import discord


def parent_and_category(channel: object) -> tuple[int | None, int | None]:
    """Only a thread has a parent. Its category comes from the server's cache, if there is one."""
    if isinstance(channel, discord.Thread):
        return channel.parent_id, channel.parent.category_id if channel.parent else None
    return None, getattr(channel, "category_id", None)


def missing_to_post(permissions: discord.Permissions, *, in_thread: bool = False) -> tuple[str, ...]:
    """The permissions that a post there would lack, as Discord's API names them."""
    sending = "send_messages_in_threads" if in_thread else "send_messages"
    return tuple(name for name in ("view_channel", sending, "embed_links") if not getattr(permissions, name))


def own_permissions(interaction: discord.Interaction, chosen: discord.TextChannel) -> discord.Permissions:
    """In a channel that was chosen in a command. Discord sends them along, which discord.py ignores."""
    sent = cast(dict[str, Any], interaction.data)["resolved"]["channels"][str(chosen.id)]
    if "app_permissions" in sent:
        return discord.Permissions(int(sent["app_permissions"]))
    return chosen.permissions_for(chosen.guild.me)
