"""The strategy chart: the best move for each total and pair, against each upcard."""

from collections import defaultdict
from collections.abc import Sequence
from enum import StrEnum
from itertools import combinations
from typing import NamedTuple

from bot.coach.table import VALUES, ValueTable, chance_of_play
from bot.engine.cards import ACE, TEN, count
from bot.engine.rules import Move, Rules

UPCARDS = (*range(2, TEN + 1), ACE)


class Kind(StrEnum):
    HARD = "hard"
    SOFT = "soft"
    PAIR = "pair"


class Cell(NamedTuple):
    move: Move
    otherwise: Move | None
    """What to do where a double or a surrender is not allowed. Other moves have none."""


class Row(NamedTuple):
    kind: Kind
    number: int
    """The total, or the value of each card of a pair."""
    cells: tuple[Cell, ...]
    """One for each of `UPCARDS`."""


def chart(table: ValueTable, rules: Rules) -> tuple[Row, ...]:
    """Hard 5 to 21, soft 13 to 21, then the pairs from twos to aces."""
    lines = [
        *((Kind.HARD, points, _hands_of(points, soft=False)) for points in range(5, 22)),
        *((Kind.SOFT, points, _hands_of(points, soft=True)) for points in range(13, 22)),
        *((Kind.PAIR, card, [(card, card)]) for card in UPCARDS),
    ]
    return tuple(
        Row(kind, number, tuple(_cell(table, rules, hands, upcard) for upcard in UPCARDS))
        for kind, number, hands in lines
    )


def _hands_of(points: int, soft: bool) -> Sequence[tuple[int, ...]]:
    """A total's two-card hands that are no pair. Hard 20 and 21 have none, and take three cards."""
    two, three = (
        [hand for hand in combinations(VALUES, size) if count(hand) == (points, soft)] for size in (2, 3)
    )
    return two or three


def _cell(table: ValueTable, rules: Rules, hands: Sequence[tuple[int, ...]], upcard: int) -> Cell:
    worth: defaultdict[Move, float] = defaultdict(float)
    for hand in hands:
        chance = chance_of_play(rules.decks, hand, upcard)
        for move, value in table.values(hand, upcard).items():
            if rules.surrender or move is not Move.SURRENDER:
                worth[move] += chance * value
    ranked = sorted(worth, key=worth.__getitem__, reverse=True)
    restricted = (Move.DOUBLE, Move.SURRENDER)
    if ranked[0] not in restricted:
        return Cell(ranked[0], None)
    return Cell(ranked[0], next(move for move in ranked if move not in restricted))
