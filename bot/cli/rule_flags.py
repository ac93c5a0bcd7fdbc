"""Command-line flags that follow from the declared rules."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any

import typer

from bot.cli.output import Status, stop
from bot.engine.rules import RULES, Rule, Rules
from bot.screens.options import RULE_TEXT

_SHORT_FLAGS = {"blackjack_pays": "pays"}


def rule_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command a flag for each rule, and pass it the result as `rules`."""

    @wraps(command)
    def with_rules(**given: Any) -> None:
        rules = Rules(**{rule.name: _read(rule, given.pop(rule.name)) for rule in RULES})
        command(**given, rules=rules)

    own = [each for each in inspect.signature(command).parameters.values() if each.name != "rules"]
    with_rules.__dict__["__signature__"] = inspect.Signature([*own, *map(_parameter, RULES)])
    return with_rules


def _flag(rule: Rule) -> str:
    return _SHORT_FLAGS.get(rule.name, rule.name).replace("_", "-")


def _parameter(rule: Rule) -> inspect.Parameter:
    flag, description = _flag(rule), f"{RULE_TEXT[rule.name].description}."
    annotation: Any = Annotated[bool, typer.Option(f"--{flag}/--no-{flag}", help=description)]
    if rule.type is not bool:
        choices = "|".join(map(str, rule.choices))
        annotation = Annotated[
            type(rule.default), typer.Option(f"--{flag}", metavar=choices, help=description)
        ]
    return inspect.Parameter(
        rule.name, inspect.Parameter.KEYWORD_ONLY, default=rule.default, annotation=annotation
    )


def _read(rule: Rule, given: object) -> Any:
    if (choice := given.lower() if isinstance(given, str) else given) not in rule.choices:
        *others, last = map(str, rule.choices)
        stop(Status.BAD_INPUT, f"--{_flag(rule)} must be {', '.join(others)} or {last}, not {given!r}.")
    return choice
