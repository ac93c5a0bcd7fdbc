"""Slash options that follow from the declared rules and settings."""

import inspect
from collections.abc import Callable, Mapping
from typing import Any, TypeVar, assert_never

import discord
from discord import app_commands

from bot.chat.locales import worded
from bot.engine.chips import CHIP
from bot.engine.presets import expand_preset
from bot.engine.rules import RULES, Rule
from bot.model.languages import LANGUAGES
from bot.model.refusals import SetAndCleared
from bot.model.settings import SETTINGS, Amount, Count, Input
from bot.model.symbols import read_symbol
from bot.screens.admin.setting_text import OPENERS_LANGUAGE_TEXT, SETTING_TEXT
from bot.screens.language import later
from bot.screens.options import PRESET_LABELS, RULE_TEXT

F = TypeVar("F", bound=Callable[..., Any])

# Discord cannot send an empty value. So these are cleared by a `no_` option, and a language by a choice.
_CLEARED: dict[object, object] = {Input.ROLE: 0, Input.CHANNEL: 0, Input.SYMBOL: ""}
_OPENERS_LANGUAGE = "auto"
_NEWER = {"private_hands"}
"""These come last of all, so that the options that people know keep their places."""
_PRESET = later("A well-known game. Any rule that you also set wins over it")


def rule_options(command: F) -> F:
    """Give a command an option for each rule and for a preset, in place of its `**options`."""
    types = {rule.name: rule.type for rule in RULES} | {"preset": str}
    descriptions = {"preset": _PRESET} | {name: text.description for name, text in RULE_TEXT.items()}
    listed = {rule.name: _rule_choices(rule) for rule in RULES if str(rule.default).islower()}
    return app_commands.choices(preset=choices(PRESET_LABELS), **listed)(
        _with_options(command, types, descriptions)
    )


def _rule_choices(rule: Rule) -> list[app_commands.Choice[str]]:
    """For a rule whose choices are English words. Other languages get what each means."""

    def label(choice: str) -> app_commands.locale_str:
        return worded(choice, lambda lang: RULE_TEXT[rule.name].in_brief(lang, choice))

    return [app_commands.Choice(name=label(choice), value=choice) for choice in rule.choices]


def setting_options(command: F) -> F:
    """Give a command an option for each setting, in place of its `**options`."""
    types: dict[str, Any] = {}
    for name, takes in SETTINGS.items():
        types[name] = _option_type(takes)
        if takes in _CLEARED:
            types[f"no_{name}"] = bool
    languages = {_OPENERS_LANGUAGE: OPENERS_LANGUAGE_TEXT, **LANGUAGES}
    listed = {name: choices(languages) for name, takes in SETTINGS.items() if takes is Input.LANGUAGE}
    return app_commands.choices(**listed)(_with_options(command, types, SETTING_TEXT))


def _option_type(takes: Amount | Count | Input) -> Any:
    match takes:
        case Amount(least, most) | Count(least, most):
            return app_commands.Range[int, least, most]
        case Input.SWITCH:
            return bool
        case Input.ROLE:
            return discord.Role
        case Input.CHANNEL:
            return discord.TextChannel
        case Input.SYMBOL | Input.LANGUAGE:
            return str
        case _:
            assert_never(takes)


def choices(labels: Mapping[Any, str]) -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=label, value=str(value)) for value, label in labels.items()]


def changes(options: Mapping[str, Any]) -> dict[str, Any]:
    """The options that were filled in, as the values to store."""
    given = {name: value for name, value in options.items() if value is not None}
    for name, takes in SETTINGS.items():
        if given.pop(f"no_{name}", False):
            if name in given:
                raise SetAndCleared(name)
            given[name] = _CLEARED[takes]
        elif name in given:
            given[name] = _stored(takes, given[name])
    return expand_preset(given)


def _stored(takes: Amount | Count | Input, value: Any) -> Any:
    match takes:
        case Amount():
            return value * CHIP
        case Input.ROLE | Input.CHANNEL:
            return value.id
        case Input.SYMBOL:
            return read_symbol(value)
        case Input.LANGUAGE if value == _OPENERS_LANGUAGE:
            return ""
    return value


def _with_options(command: F, types: Mapping[str, Any], descriptions: Mapping[str, str]) -> F:
    """They go before the command's own keyword-only options."""
    *own, _ = inspect.signature(command).parameters.values()
    last = [each for each in own if each.kind is each.KEYWORD_ONLY]
    added = (
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation)
        for name, annotation in types.items()
    )
    options = [*(each for each in own if each not in last), *added, *last]
    command.__dict__["__signature__"] = inspect.Signature(
        sorted(options, key=lambda each: each.name in _NEWER)
    )
    return app_commands.describe(**descriptions)(command)
