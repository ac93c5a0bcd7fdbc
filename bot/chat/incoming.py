"""Who is asking and where, from an interaction."""

from collections.abc import Mapping
from typing import Any

import discord

from bot.chat.channels import parent_and_category
from bot.model.amounts import Writer
from bot.model.request import Person, Request


def made_at(snowflake: int) -> float:
    """Every id holds the time of its making, by Discord's clock."""
    return discord.utils.snowflake_time(snowflake).timestamp()


def person(member: discord.Member | discord.User) -> Person:
    return Person(member.id, member.display_name, member.bot)


def resolved_person(resolved: Mapping[str, Any], user: str) -> Person:
    """discord.py reads a menu's members only for a view."""
    account, member = resolved["users"][user], resolved.get("members", {}).get(user, {})
    name = member.get("nick") or account.get("global_name") or account["username"]
    return Person(int(user), name, account.get("bot", False))


def request_of(interaction: discord.Interaction, writer: Writer) -> Request:
    member, message, at = interaction.user, interaction.message, made_at(interaction.id)
    assert isinstance(member, discord.Member), "a direct message is turned away first"
    parent, category = parent_and_category(interaction.channel)
    return Request(
        server=member.guild.id,
        person=person(member),
        interaction=interaction.id,
        at=at,
        channel=interaction.channel_id or 0,
        parent=parent,
        category=category,
        message=message.id if message else None,
        private=message is not None and message.flags.ephemeral,
        token=interaction.token,
        manager=interaction.permissions.manage_guild or interaction.permissions.administrator,
        # `roles` is empty in a server that added only the commands, which would shut its moderators out.
        roles=tuple(member._roles),
        joined_at=member.joined_at.timestamp() if member.joined_at else at,
        language=writer.language,
        writer=writer,
    )
