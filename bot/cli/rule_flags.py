"""Command-line flags that follow from the declared rules."""

import inspect
from collections.abc import Callable, Sequence
from functools import wraps
from typing import Annotated, Any

import typer

from bot.cli.output import Status, stop
from bot.engine.presets import PRESETS, expand_preset
from bot.engine.rules import RULES, Rule, Rules
from bot.screens.options import RULE_TEXT

_SHORT_FLAGS = {"blackjack_pays": "pays"}
_CHOICES = {"preset": tuple(PRESETS), **{rule.name: rule.choices for rule in RULES}}


def rule_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command `--preset` and a flag for each rule, and pass it the result as `rules`."""
    return _with_flags(command, "rules", lambda changes: Rules(**changes))


def rule_change_flags(command: Callable[..., None]) -> Callable[..., None]:
    """The same flags, for a command that has rules already. It gets `changes`, for `Settings.changed`."""
    return _with_flags(command, "changes", dict)


def _with_flags(
    command: Callable[..., None], name: str, build: Callable[[dict[str, Any]], object]
) -> Callable[..., None]:
    @wraps(command)
    def with_flags(**given: Any) -> None:
        flags = {flag: given.pop(flag) for flag in _CHOICES}
        changes = {flag: _read(flag, typed) for flag, typed in flags.items() if typed is not None}
        command(**given, **{name: build(expand_preset(changes))})

    own = [each for each in inspect.signature(command).parameters.values() if each.name != name]
    games = f"A well-known game: {_either(tuple(PRESETS))}. The flags below win over it."
    preset = _parameter("preset", str, typer.Option(metavar="NAME", help=games))
    with_flags.__dict__["__signature__"] = inspect.Signature([*own, preset, *map(_rule_parameter, RULES)])
    return with_flags


def _flag(name: str) -> str:
    return _SHORT_FLAGS.get(name, name).replace("_", "-")


def _rule_parameter(rule: Rule) -> inspect.Parameter:
    flag, usual = _flag(rule.name), rule.default
    names, choices = f"--{flag}", "|".join(map(str, rule.choices))
    if rule.type is bool:
        names, choices, usual = f"--{flag}/--no-{flag}", "", flag if usual else f"no-{flag}"
    description = f"{RULE_TEXT[rule.name].description}.  [default: {usual}]"
    return _parameter(rule.name, type(rule.default), typer.Option(names, metavar=choices, help=description))


def _parameter(name: str, kind: Any, option: Any) -> inspect.Parameter:
    """It is None unless given, so that a default cannot overrule a preset."""
    annotation = Annotated[kind | None, option]
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation)


def _read(name: str, given: object) -> Any:
    if (choice := given.lower() if isinstance(given, str) else given) not in _CHOICES[name]:
        stop(Status.BAD_INPUT, f"--{_flag(name)} must be {_either(_CHOICES[name])}, not {given!r}.")
    return choice


def _either(choices: Sequence[object]) -> str:
    *others, last = map(str, choices)
    return f"{', '.join(others)} or {last}"
