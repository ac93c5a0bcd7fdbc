"""Cards, and what a set of them counts."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple, TypeAlias

Card: TypeAlias = str
"""A rank and a suit, as in a round record: `AS`, `TD`, `7H`."""

RANKS = "A23456789TJQK"
SUITS = "SHDC"
DECK: tuple[Card, ...] = tuple(rank + suit for suit in SUITS for rank in RANKS)
ACE, TEN = 1, 10

_VALUES = {card: min(RANKS.index(card[0]) + 1, TEN) for card in DECK}


class Total(NamedTuple):
    points: int
    soft: bool


def value(card: Card) -> int:
    """1 for an ace, 10 for a picture."""
    return _VALUES[card]


def count(values: Iterable[int]) -> Total:
    """The best total of some card values: one ace is 11 if that does not bust."""
    held = list(values)
    points = sum(held)
    soft = ACE in held and points <= 11
    return Total(points + 10 * soft, soft)


@lru_cache(maxsize=1024)  # one press asks about the same few hands many times
def total(cards: tuple[Card, ...]) -> Total:
    return count(map(_VALUES.__getitem__, cards))
