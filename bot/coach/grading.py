"""Weighing one decision against the others that were open."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.coach.chart import Cell, HandKind, Holding, look_up
from bot.coach.shoe import insurance_value
from bot.coach.table import ValueTable
from bot.engine.cards import Card, total, value
from bot.engine.rules import Move, Rules

_TIE = 1e-7
"""Values closer than the table's precision are equally good."""


class Spot(NamedTuple):
    """All that the coach is told: the hand in play, the upcard and the moves open to the player."""

    hand: tuple[Card, ...]
    upcard: Card
    moves: tuple[Move, ...]

    @property
    def holding(self) -> Holding | None:
        """None for insurance. A pair that cannot be split counts as its total."""
        if Move.DECLINE in self.moves:
            return None
        if Move.SPLIT in self.moves:
            return Holding(HandKind.PAIR, value(self.hand[0]))
        points, soft = total(self.hand)
        return Holding(HandKind.SOFT if soft else HandKind.HARD, points)


class Verdict(NamedTuple):
    """Its two amounts are averages, for each unit of the first bet. They add up to all that was given up."""

    spot: Spot
    played: Move
    charted: Move
    """What the chart says."""
    best: Move
    """For the exact cards."""
    cost: float
    """How far the move falls short of the chart's. Only a mistake has a cost."""
    forgone: float
    """What more the exact cards had to offer."""
    closed: Move | None
    """The chart's first choice, if the player could not make it."""

    @property
    def has_fine_point(self) -> bool:
        return self.best is not self.charted


def worth(table: ValueTable, spot: Spot) -> dict[Move, float]:
    """The value of each open move, best first."""
    hand = [value(card) for card in spot.hand]
    if Move.DECLINE in spot.moves:
        values = {Move.DECLINE: 0.0, Move.INSURE: insurance_value(table.shoe, hand)}
    else:
        values = table.values(hand, value(spot.upcard))
    return {move: values[move] for move in sorted(spot.moves, key=values.__getitem__, reverse=True)}


def judge(table: ValueTable, rules: Rules, spot: Spot, played: Move) -> Verdict:
    """A move is right if the chart gives it, or if it is worth as much as the chart's."""
    values, cells = worth(table, spot), _cells(table, rules, spot)
    readings = _chart_moves(table, spot, cells)
    charted, best = played if played in readings else readings[0], next(iter(values))
    if values[best] - values[charted] <= _TIE:
        best = charted
    cost = values[charted] - values[played]
    firsts = (cell.move for cell in reversed(cells))
    closed = next((move for move in firsts if move not in spot.moves), None)
    if cost > _TIE:
        return Verdict(spot, played, charted, best, cost, values[best] - values[charted], closed)
    return Verdict(spot, played, charted, best, 0.0, max(values[best] - values[played], 0.0), closed)


def follow_chart(table: ValueTable, rules: Rules, spot: Spot) -> Verdict:
    """The verdict on the chart's own move."""
    return judge(table, rules, spot, _chart_moves(table, spot, _cells(table, rules, spot))[0])


def most_telling(verdicts: Iterable[Verdict]) -> Verdict | None:
    """The costliest mistake, or else the largest fine point that was missed."""
    missed = (verdict for verdict in verdicts if verdict.cost or verdict.forgone)
    return max(missed, key=lambda verdict: (verdict.cost, verdict.forgone), default=None)


def _chart_moves(table: ValueTable, spot: Spot, cells: list[Cell]) -> list[Move]:
    """The first open move of each cell that fits. A hand that has none takes its best."""
    if Move.DECLINE in spot.moves:
        return [Move.DECLINE]
    moves = (cell.move if cell.move in spot.moves else cell.otherwise for cell in cells)
    return [move for move in moves if move in spot.moves and move is not None] or [*worth(table, spot)][:1]


def _cells(table: ValueTable, rules: Rules, spot: Spot) -> list[Cell]:
    """A pair that cannot be split fits two rows, its total's first, unless that is too low to have one."""
    if (holding := spot.holding) is None:
        return []
    rows, first = [holding], value(spot.hand[0])
    if holding.kind is not HandKind.PAIR and len(spot.hand) == 2 and first == value(spot.hand[1]):
        rows.append(Holding(HandKind.PAIR, first))
    return [look_up(table, rules, row, value(spot.upcard)) for row in rows if row.has_row]
