"""Cards and totals as people type them on the command line, and as it prints them."""

import re
from collections.abc import Sequence
from typing import TypeAlias

from bot.cli.output import Status, stop
from bot.coach.chart import NUMBERS, HandKind, Holding
from bot.engine.cards import ACE, TEN, count, value

_CARD = r"(10|[2-9ATJQK])(?:[SHDC♠♥♦♣]\ufe0f?)?"
_GAP = r"[\s,+-]*"
# A bare number under 11 is one card, most likely of a hand that lacks its quotes, and one over 21 is two.
_TOTAL = r"\s*(?:(hard|soft)[\s-]*([0-9]{1,3})|(1[1-9]|2[01]))\s*"

Hand: TypeAlias = list[int] | Holding
"""The values of its cards, or only its total."""


def read_cards(text: str) -> list[int]:
    """Card values. Case, suits and the gaps between cards do not matter."""
    short = re.sub(r"\b(?:ACE|KING|QUEEN|JACK|TEN)\b", lambda word: word[0][0], text.upper())
    if not re.fullmatch(f"{_GAP}(?:{_CARD}{_GAP})*", short):
        stop(Status.BAD_INPUT, f"Cannot read {text!r} as cards. The ranks are A, 2 to 10, J, Q and K.")
    return [TEN if rank == "10" else value(rank + "S") for rank in re.findall(_CARD, short)]


def read_upcard(text: str) -> int:
    shown = read_cards(text)
    if len(shown) != 1:
        stop(Status.BAD_INPUT, f"The upcard is one card, such as 6, K or A, not {text!r}.")
    return shown[0]


def read_hand(text: str) -> Hand:
    if total := _read_total(text):
        return total
    hand = read_cards(text)
    if len(hand) < 2:
        stop(
            Status.BAD_INPUT,
            f'A hand needs two cards or more, not {text!r}. Quote each hand: "8 8", or "hard 8" for a total.',
        )
    if (points := count(hand).points) > 21:
        stop(Status.BAD_INPUT, f"{text!r} is bust at {points}.")
    return hand


def name(hand: Hand) -> str:
    """`A 7`, `hard 16`, `T T`."""
    if not isinstance(hand, Holding):
        return ranks(hand)
    return ranks([hand.number] * 2) if hand.kind is HandKind.PAIR else f"{hand.kind} {hand.number}"


def ranks(cards: Sequence[int]) -> str:
    return " ".join({ACE: "A", TEN: "T"}.get(card, str(card)) for card in cards)


def _read_total(text: str) -> Holding | None:
    if not (found := re.fullmatch(_TOTAL, text.lower())):
        return None
    kind, points = HandKind(found[1] or HandKind.HARD), int(found[2] or found[3])
    if points not in (known := NUMBERS[kind]):
        stop(Status.BAD_INPUT, f"A {kind} total is from {known[0]} to {known[-1]}, not {points}.")
    return Holding(kind, points)
