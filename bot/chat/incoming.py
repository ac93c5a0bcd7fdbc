"""An interaction, read straight from Discord's JSON.

discord.py would build a server, a channel, two members and the pressed message for each one, at a tenth
of its whole cost.
"""

from datetime import datetime
from typing import Any, NamedTuple

import discord

from bot.chat.channels import category_of
from bot.chat.payloads import PRIVATE_FLAG
from bot.model.request import Person, Request

_COMMAND, _AUTOCOMPLETE = 2, 4
_THREADS = (10, 11, 12)
_MANAGING = discord.Permissions(manage_guild=True, administrator=True).value
_SURROUNDINGS = ("guild_id", "guild", "channel", "member")


def made_at(snowflake: int) -> float:
    """Every id holds the time of its making, by Discord's clock."""
    return ((snowflake >> 22) + discord.utils.DISCORD_EPOCH) / 1000


class Incoming(NamedTuple):
    json: dict[str, Any]

    @property
    def is_command(self) -> bool:
        return bool(self.json["type"] == _COMMAND)

    @property
    def is_keystroke(self) -> bool:
        return bool(self.json["type"] == _AUTOCOMPLETE)

    @property
    def data(self) -> dict[str, Any]:
        """The command with its options, the button's id, or what was typed into a form."""
        return self.json.get("data") or {}

    @property
    def server(self) -> int:
        """0 in a direct message."""
        return int(self.json.get("guild_id") or 0)

    @property
    def user(self) -> int:
        return int(self._member["user"]["id"])

    @property
    def locale(self) -> str:
        return str(self.json.get("locale", ""))

    @property
    def in_thread(self) -> bool:
        return self.json.get("channel", {}).get("type") in _THREADS

    @property
    def under_private_message(self) -> bool:
        return bool(self.json.get("message", {}).get("flags", 0) & PRIVATE_FLAG)

    @property
    def own_permissions(self) -> discord.Permissions:
        """The bot's, in this channel."""
        return discord.Permissions(int(self.json.get("app_permissions", 0)))

    @property
    def largest_file(self) -> int:
        return int(self.json["attachment_size_limit"])

    @property
    def _member(self) -> dict[str, Any]:
        return self.json.get("member") or {"user": self.json["user"]}

    def request(self, client: discord.Client, language: str) -> Request:
        json, member, server = self.json, self._member, self.server
        user, number, channel = member["user"], int(json["id"]), json.get("channel", {})
        at, above, joined = (
            made_at(number),
            int(channel.get("parent_id") or 0) or None,
            member.get("joined_at"),
        )
        parent, category = (above, category_of(client, server, above)) if self.in_thread else (None, above)
        return Request(
            server=server,
            person=Person(int(user["id"]), member.get("nick") or user.get("global_name") or user["username"]),
            interaction=number,
            at=at,
            channel=int(channel.get("id", 0)),
            parent=parent,
            category=category,
            message=int(json["message"]["id"]) if "message" in json else None,
            token=json["token"],
            manager=bool(int(member.get("permissions", 0)) & _MANAGING),
            roles=tuple(map(int, member.get("roles", ()))),
            joined_at=datetime.fromisoformat(joined).timestamp() if joined else at,
            language=language,
        )

    def for_options(self) -> Any:
        """What discord.py needs to find a command and read its options. Only a mention takes the server."""
        if any(self.data.get("resolved", {}).values()):
            return self.json
        return {key: value for key, value in self.json.items() if key not in _SURROUNDINGS}
