"""Questions on the plays that the count changes."""

from collections.abc import Sequence
from random import Random

from bot.coach import practice
from bot.coach.chart import HandKind, Holding
from bot.coach.grading import Spot
from bot.coach.indices import Index
from bot.engine.cards import Card, value
from bot.engine.rules import Move

MARGIN = 0.5
"""This near its index, a play is too close to call."""
_REACH = 4
_INSURED_TOTALS = (12, 13, 14, 16, 17, 18, 19)
"""None has an index of its own against an ace, so the cards tell which play was asked."""


def deal(rng: Random, index: Index) -> tuple[Card, ...]:
    hand = index.hand or Holding(HandKind.HARD, rng.choice(_INSURED_TOTALS))
    return practice.deal_cell(rng, hand, index.upcard)


def true_count(rng: Random, index: Index) -> int:
    """Near the index, and as often above it as below."""
    move, middle = rng.choice((index.at_or_above, index.below)), round(index.index)
    near = range(middle - _REACH, middle + _REACH + 1)
    return rng.choice([count for count in near if is_clear(index, count) and index.move_at(count) is move])


def is_clear(index: Index, true_count: int) -> bool:
    return abs(true_count - index.index) > MARGIN


def moves(index: Index) -> tuple[Move, ...]:
    """In the table's order, which says nothing of the answer."""
    return tuple(move for move in Move if move in (index.at_or_above, index.below))


def fitting(indices: Sequence[Index], cards: tuple[Card, ...]) -> list[Index]:
    """The plays that these cards can ask. Hard 15 against a ten has two."""
    upcard, hand = cards[0], cards[1:]
    paired = value(hand[0]) == value(hand[1])
    holding = Spot(hand, upcard, (Move.SPLIT,) * paired).holding
    against = [index for index in indices if index.upcard == value(upcard)]
    return [each for each in against if each.hand == holding] or [each for each in against if not each.hand]
