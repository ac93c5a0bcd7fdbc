"""The strategy chart: the best move for each total and pair, against each upcard."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from enum import StrEnum
from itertools import combinations
from typing import NamedTuple
from weakref import WeakKeyDictionary

from bot.coach.shoe import VALUES
from bot.coach.table import ImpossibleHand, ValueTable
from bot.engine.cards import ACE, TEN, count
from bot.engine.rules import Move, Rules

UPCARDS = (*range(2, TEN + 1), ACE)


class HandKind(StrEnum):
    HARD = "hard"
    SOFT = "soft"
    PAIR = "pair"


NUMBERS: Mapping[HandKind, Sequence[int]] = {
    HandKind.HARD: range(5, 22),
    HandKind.SOFT: range(13, 22),
    HandKind.PAIR: UPCARDS,
}
"""The chart's rows, in order."""


class Holding(NamedTuple):
    """A hand as the chart sees it."""

    kind: HandKind
    number: int
    """The total, or the value of each card of a pair."""

    @property
    def has_row(self) -> bool:
        """Twos and aces that cannot be split make a total below any row."""
        return self.number in NUMBERS[self.kind]


class Cell(NamedTuple):
    move: Move
    otherwise: Move | None
    """What to do where a double or a surrender is not allowed. Other moves have none."""


class ChartRow(NamedTuple):
    kind: HandKind
    number: int
    cells: tuple[Cell, ...]
    """One for each of `UPCARDS`."""


# Every move is graded against a chart. Each is kept for as long as its table, with and without surrender.
_CHARTS: WeakKeyDictionary[ValueTable, dict[bool, dict[Holding, ChartRow]]] = WeakKeyDictionary()


def chart(table: ValueTable, rules: Rules) -> tuple[ChartRow, ...]:
    """Hard 5 to 21, soft 13 to 21, then the pairs from twos to aces."""
    return tuple(_rows(table, rules).values())


def look_up(table: ValueTable, rules: Rules, holding: Holding, upcard: int) -> Cell:
    return _rows(table, rules)[holding].cells[UPCARDS.index(upcard)]


def average_values(table: ValueTable, rules: Rules, holding: Holding, upcard: int) -> dict[Move, float]:
    """What each move is worth over the hands of a row, each weighted by its chance."""
    return _average(table, rules, hands_of(holding), upcard)


def _rows(table: ValueTable, rules: Rules) -> dict[Holding, ChartRow]:
    charts = _CHARTS.setdefault(table, {})
    if rules.surrender not in charts:
        holdings = (Holding(kind, number) for kind, numbers in NUMBERS.items() for number in numbers)
        charts[rules.surrender] = {holding: _row(table, rules, holding) for holding in holdings}
    return charts[rules.surrender]


def _row(table: ValueTable, rules: Rules, holding: Holding) -> ChartRow:
    hands = hands_of(holding)
    return ChartRow(*holding, tuple(_cell(_average(table, rules, hands, upcard)) for upcard in UPCARDS))


def hands_of(holding: Holding) -> Sequence[tuple[int, ...]]:
    """A total stands for its two-card hands that are no pair. Hard 20 and 21 have none, and take three."""
    kind, number = holding
    if kind is HandKind.PAIR:
        return [(number, number)]
    hands = (
        [hand for hand in combinations(VALUES, size) if count(hand) == (number, kind is HandKind.SOFT)]
        for size in (2, 3)
    )
    return next(filter(None, hands))


def _average(
    table: ValueTable, rules: Rules, hands: Sequence[tuple[int, ...]], upcard: int
) -> dict[Move, float]:
    chances = {hand: chance for hand in hands if (chance := table.chance_of_play(hand, upcard))}
    if not chances:
        raise ImpossibleHand(hands, upcard)
    worth: defaultdict[Move, float] = defaultdict(float)
    for hand, chance in chances.items():
        for move, value in table.values(hand, upcard).items():
            if rules.surrender or move is not Move.SURRENDER:
                worth[move] += chance * value
    return {move: value / sum(chances.values()) for move, value in worth.items()}


def _cell(worth: Mapping[Move, float]) -> Cell:
    ranked = sorted(worth, key=worth.__getitem__, reverse=True)
    restricted = (Move.DOUBLE, Move.SURRENDER)
    if ranked[0] not in restricted:
        return Cell(ranked[0], None)
    return Cell(ranked[0], next(move for move in ranked if move not in restricted))
