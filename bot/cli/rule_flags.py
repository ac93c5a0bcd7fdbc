"""Command-line flags that follow from the declared rules."""

import inspect
import textwrap
from collections.abc import Callable, Sequence
from functools import wraps
from typing import Annotated, Any

import typer

from bot.cli.output import Status, stop
from bot.engine.presets import PRESETS, expand_preset
from bot.engine.rules import RULES, Rule, Rules
from bot.screens.language import ENGLISH
from bot.screens.options import RULE_TEXT, rule_phrases

_SHORT_FLAGS = {"blackjack_pays": "pays"}
_CHOICES = {"preset": tuple(PRESETS), **{rule.name: rule.choices for rule in RULES}}


def rule_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command `--preset` and a flag for each rule, and pass it the result as `rules`."""
    return _with_flags(command, "rules", lambda changes: Rules(**changes))


def rule_change_flags(command: Callable[..., None]) -> Callable[..., None]:
    """The same flags, for a command that has rules already. It gets `changes`, for `Settings.changed`."""
    return _with_flags(command, "changes", dict)


def describe(rules: Rules) -> str:
    """The rules that the flags came to, as a heading."""
    decks, pays, soft17, *others = rule_phrases(ENGLISH, rules)
    return f"{decks}, {soft17}, {pays},\n{textwrap.fill(', '.join(others), 79)}"


def _with_flags(
    command: Callable[..., None], name: str, build: Callable[[dict[str, Any]], object]
) -> Callable[..., None]:
    @wraps(command)
    def with_flags(context: typer.Context, **given: Any) -> None:
        flags = {flag: given.pop(flag) for flag in _CHOICES}
        # A default must not overrule a preset, or the host's config.
        changes = {flag: _read(flag, text) for flag, text in flags.items() if _typed(context, flag)}
        command(**given, **{name: build(expand_preset(changes))})

    own = [each for each in inspect.signature(command).parameters.values() if each.name != name]
    games = f"A well-known game: {_either(tuple(PRESETS))}. The flags below win over it."
    added = (
        _parameter("context", typer.Context, None),
        _parameter("preset", Annotated[str | None, typer.Option(metavar="NAME", help=games)], None),
        *map(_rule_parameter, RULES),
    )
    with_flags.__dict__["__signature__"] = inspect.Signature([*own, *added])
    return with_flags


def _typed(context: typer.Context, name: str) -> bool:
    source = context.get_parameter_source(name)
    return source is not None and source.name == "COMMANDLINE"


def _flag(name: str) -> str:
    return _SHORT_FLAGS.get(name, name).replace("_", "-")


def _rule_parameter(rule: Rule) -> inspect.Parameter:
    flag, description = _flag(rule.name), f"{RULE_TEXT[rule.name].description}."
    if rule.type is bool:
        option = typer.Option(f"--{flag}/--no-{flag}", help=description)
    else:
        option = typer.Option(f"--{flag}", metavar="|".join(map(str, rule.choices)), help=description)
    return _parameter(rule.name, Annotated[type(rule.default), option], rule.default)


def _parameter(name: str, annotation: Any, default: object) -> inspect.Parameter:
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=annotation)


def _read(name: str, given: object) -> Any:
    if (choice := given.lower() if isinstance(given, str) else given) not in _CHOICES[name]:
        stop(Status.BAD_INPUT, f"--{_flag(name)} must be {_either(_CHOICES[name])}, not {given!r}.")
    return choice


def _either(choices: Sequence[object]) -> str:
    *others, last = map(str, choices)
    return f"{', '.join(others)} or {last}"
