"""Weighing one decision against the others that were open."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.coach.table import ValueTable, insurance_value
from bot.engine.cards import Card, total, value
from bot.engine.rules import Move

_TIE = 1e-7
"""Values closer than the table's precision are equally good."""


class Spot(NamedTuple):
    """All that the coach is told: the hand in play, the upcard and the moves open to the player."""

    hand: tuple[Card, ...]
    upcard: Card
    moves: tuple[Move, ...]

    @property
    def holding(self) -> str:
        """The kind of hand, as a strategy chart has it."""
        if Move.DECLINE in self.moves:
            return "insurance"
        if Move.SPLIT in self.moves:
            return f"pair {value(self.hand[0])}"
        points, soft = total(self.hand)
        return f"{'soft' if soft else 'hard'} {points}"


class Verdict(NamedTuple):
    spot: Spot
    played: Move
    best: Move
    cost: float
    """What the move played gives up on average, for each unit of the first bet."""


def worth(table: ValueTable, spot: Spot) -> dict[Move, float]:
    """The value of each open move, best first."""
    hand = [value(card) for card in spot.hand]
    if Move.DECLINE in spot.moves:
        values = {Move.DECLINE: 0.0, Move.INSURE: insurance_value(table.variant.decks, hand)}
    else:
        values = table.values(hand, value(spot.upcard))
    return {move: values[move] for move in sorted(spot.moves, key=values.__getitem__, reverse=True)}


def judge(table: ValueTable, spot: Spot, played: Move) -> Verdict:
    values = worth(table, spot)
    best = next(iter(values))
    cost = values[best] - values[played]
    return Verdict(spot, played, best, cost) if cost > _TIE else Verdict(spot, played, played, 0.0)


def costliest(verdicts: Iterable[Verdict]) -> Verdict | None:
    return max((verdict for verdict in verdicts if verdict.cost), key=lambda v: v.cost, default=None)
