"""Seeing that Discord has our slash commands. It rations registering, so it is asked first."""

import logging
from typing import Any

from discord import app_commands

from bot.chat.locales import CommandTranslator
from bot.chat.transport import Command, Transport
from bot.runtime.faults import MALFORMED, Undelivered

log = logging.getLogger(__name__)

_ENTRY_POINT = 4
"""The type of the command that opens an Activity. Discord refuses a list that leaves it out."""
_OUR_FIELDS = (
    *("type", "name", "name_localizations", "description", "description_localizations", "value", "nsfw"),
    *("required", "autocomplete", "min_value", "max_value", "min_length", "max_length"),
)
_LISTS_OF_NUMBERS = ("contexts", "integration_types", "channel_types")


async def register(tree: app_commands.CommandTree[Any], transport: Transport) -> dict[str, int]:
    """Returns the ids of the top-level commands that Discord then has, by name."""
    held: list[Command] = []
    try:
        held = await transport.commands()
        held = await _mend(tree, transport, held)
    except Undelivered as error:
        if error.passing:
            raise
        log.error(
            "Discord refused to register the commands: %s. Those that it has already still work,"
            " and the next start tries again",
            error,
        )
    return {each["name"]: int(each["id"]) for each in held if each.get("type") != _ENTRY_POINT}


async def _mend(
    tree: app_commands.CommandTree[Any], transport: Transport, held: list[Command]
) -> list[Command]:
    async def put(ours: list[Command]) -> list[Command]:
        wanted = ours + [each for each in held if each.get("type") == _ENTRY_POINT]
        return held if _by_name(wanted) == _by_name(held) else await transport.set_commands(wanted)

    translator, commands = CommandTranslator(), tree.get_commands()
    try:
        return await put([await each.get_translated_payload(tree, translator) for each in commands])
    except Undelivered as error:
        if error.code != MALFORMED:
            raise
        log.warning("Discord refused the translated commands, so they are tried in English alone: %s", error)
        return await put([each.to_dict(tree) for each in commands])


def _by_name(commands: list[Command]) -> dict[tuple[str, int], Command]:
    return {(each["name"], each.get("type", 1)): _meaning(each) for each in commands}


def _meaning(part: Command) -> Command:
    """Discord adds fields of its own, and leaves out those that are empty or false."""
    meaning = {name: part.get(name) for name in _OUR_FIELDS}
    meaning |= {name: sorted(part.get(name) or ()) for name in _LISTS_OF_NUMBERS}
    meaning |= {name: list(map(_meaning, part.get(name) or ())) for name in ("options", "choices")}
    meaning["permissions"] = str(part.get("default_member_permissions"))
    return {name: value for name, value in meaning.items() if value is not False and value not in (None, {})}
