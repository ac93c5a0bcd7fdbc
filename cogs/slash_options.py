"""Slash options that follow from the declared rules and settings."""

import inspect
from collections.abc import Callable, Mapping
from typing import Any, TypeVar, assert_never

import discord
from discord import app_commands

from bot.engine.chips import CHIP
from bot.engine.rules import RULES
from bot.model.refusals import RoleAndNoRole
from bot.model.settings import SETTINGS, Amount, Count, Input
from bot.screens.admin.setting_text import SETTING_TEXT
from bot.screens.options import RULE_TEXT

F = TypeVar("F", bound=Callable[..., Any])


def rule_options(command: F) -> F:
    """Give a command an option for each rule, in place of its `**options`."""
    descriptions = {name: text.description for name, text in RULE_TEXT.items()}
    return _with_options(command, {rule.name: rule.type for rule in RULES}, descriptions)


def setting_options(command: F) -> F:
    """Give a command an option for each setting, in place of its `**options`."""
    types: dict[str, Any] = {}
    for name, takes in SETTINGS.items():
        if isinstance(takes, Amount | Count):
            types[name] = app_commands.Range[int, takes.least, takes.most]
        elif takes is Input.ROLE:
            types |= {name: discord.Role, f"no_{name}": bool}  # Discord cannot send an empty role
        elif takes is Input.SWITCH:
            types[name] = bool
        else:
            assert_never(takes)
    return _with_options(command, types, SETTING_TEXT)


def changes(options: Mapping[str, Any]) -> dict[str, Any]:
    """The options that were filled in, as the values to store."""
    given = {name: value for name, value in options.items() if value is not None}
    for name, takes in SETTINGS.items():
        if given.pop(f"no_{name}", False):
            if name in given:
                raise RoleAndNoRole
            given[name] = 0
        elif name in given and takes is Input.ROLE:
            given[name] = given[name].id
        elif name in given and isinstance(takes, Amount):
            given[name] *= CHIP
    return given


def _with_options(command: F, types: Mapping[str, Any], descriptions: Mapping[str, str]) -> F:
    *fixed, _ = inspect.signature(command).parameters.values()
    added = (
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation)
        for name, annotation in types.items()
    )
    command.__dict__["__signature__"] = inspect.Signature([*fixed, *added])
    return app_commands.describe(**descriptions)(command)
