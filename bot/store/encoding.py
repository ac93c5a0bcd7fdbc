"""Rules, moves and round ids, to and from the text that stands for them."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple, cast, get_args

from bot.engine.rules import DECKS, Decks, Move, Pays, Rules, Soft17


class Decision(NamedTuple):
    """A move, with what grading needs to know about how it was made."""

    move: Move
    hinted: bool = False
    forced: bool = False
    """Made for a player who was idle, or who could not pay for insurance."""
    short: bool = False
    """The player could not afford a second bet."""


_MARKS = "?!$"


def rules_text(rules: Rules) -> str:
    return f"{rules.decks} {rules.soft17} {rules.das:d} {rules.surrender:d} {rules.blackjack_pays}"


@lru_cache(maxsize=128)
def read_rules(text: str) -> Rules:
    decks, soft17, das, surrender, pays = text.split()
    if int(decks) not in DECKS or soft17 not in get_args(Soft17) or pays not in get_args(Pays):
        raise ValueError(text)
    return Rules(
        cast(Decks, int(decks)), cast(Soft17, soft17), das == "1", surrender == "1", cast(Pays, pays)
    )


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
