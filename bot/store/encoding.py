"""Rules, moves and round ids, to and from the text that stands for them."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

from bot.engine.rules import RULES, Move, Rule, Rules, rules_in


class Decision(NamedTuple):
    """A move, with what grading needs to know about how it was made."""

    move: Move
    hinted: bool = False
    forced: bool = False
    """Made for a player who was idle, or who could not pay for insurance."""
    short: bool = False
    """The player could not afford a second bet."""


_MARKS = "?!$"


@lru_cache(maxsize=128)
def rules_text(rules: Rules) -> str:
    """A word for each rule of the lowest record format that holds them: `6 stand 1 1 3:2`."""
    return " ".join(_word(getattr(rules, rule.name)) for rule in rules_in(rules.format))


@lru_cache(maxsize=128)
def read_rules(text: str) -> Rules:
    """Rules that came in after the text was written take their defaults."""
    words = text.split()
    named = rules_in(RULES[: len(words)][-1].format if words else 1)
    return Rules(**{rule.name: _choice(rule, word) for rule, word in zip(named, words, strict=True)})


def _word(choice: object) -> str:
    return str(int(choice) if isinstance(choice, bool) else choice)


def _choice(rule: Rule, word: str) -> Any:
    return rule.choices[list(map(_word, rule.choices)).index(word)]


def decisions_text(decisions: Iterable[Decision]) -> str:
    return " ".join(map(_decision_text, decisions))


def read_decisions(text: str) -> tuple[Decision, ...]:
    return tuple(map(_read_decision, text.split()))


@lru_cache
def _decision_text(decision: Decision) -> str:
    return decision.move + "".join(mark for mark, on in zip(_MARKS, decision[1:], strict=True) if on)


@lru_cache
def _read_decision(word: str) -> Decision:
    return Decision(Move(word.rstrip(_MARKS)), *(mark in word for mark in _MARKS))


def round_name(round_id: int) -> str:
    """A round's id as people see it."""
    return f"{round_id:x}"


def read_round_name(text: str) -> int | None:
    found = re.fullmatch(r"(?:round)?[\s`#]*([0-9a-f]{1,15})[\s`]*", text.strip().lower())
    return int(found[1], 16) if found else None
