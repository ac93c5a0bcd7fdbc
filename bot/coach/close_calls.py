"""Decisions that are close, and still have one answer that nobody can dispute."""

from random import Random
from typing import NamedTuple

from bot.coach import practice
from bot.coach.chart import Holding
from bot.coach.grading import Spot, follow_chart, worth
from bot.coach.table import ValueTable
from bot.engine.cards import Card
from bot.engine.rules import Move, Rules

LEAST_LEAD, MOST_LEAD = 0.01, 0.08
"""By how much of the bet the best move beats the next."""
_SAME_ANSWERS = 2
"""So that pressing one button throughout scores badly."""


class CloseCall(NamedTuple):
    cards: tuple[Card, ...]
    """The upcard, then the hand."""
    worth: dict[Move, float]
    """Of each open move, best first."""

    @property
    def spot(self) -> Spot:
        return Spot(self.cards[1:], self.cards[0], tuple(self.worth))

    @property
    def best(self) -> Move:
        return next(iter(self.worth))

    @property
    def runner_up(self) -> Move:
        return list(self.worth)[1]

    def cost(self, move: Move) -> float:
        """For each unit of the bet."""
        return self.worth[self.best] - self.worth[move]


def pick(rng: Random, table: ValueTable, rules: Rules, count: int) -> tuple[CloseCall, ...]:
    """No two come from the same row of the chart."""
    picked: dict[Holding | None, CloseCall] = {}
    while len(picked) < count:
        cards = practice.deal(rng)
        spot = practice.spot(cards, rules)
        call = CloseCall(cards, worth(table, spot))
        alike = sum(other.best is call.best for other in picked.values())
        if alike < _SAME_ANSWERS and _is_fair(table, rules, call):
            picked.setdefault(spot.holding, call)
    # The last to be found are the rarer answers, which their place would give away.
    return tuple(rng.sample(list(picked.values()), count))


def _is_fair(table: ValueTable, rules: Rules, call: CloseCall) -> bool:
    return (
        len(call.worth) > 1
        and LEAST_LEAD <= call.cost(call.runner_up) <= MOST_LEAD
        and follow_chart(table, rules, call.spot).charted is call.best
        and (len(call.spot.hand) == 2 or _would_hit(table, rules, call.cards[:-1]))
    )


def _would_hit(table: ValueTable, rules: Rules, cards: tuple[Card, ...]) -> bool:
    """A longer hand must be one that good play leads to."""
    spot = practice.spot(cards, rules)
    return Move.HIT in spot.moves and follow_chart(table, rules, spot).charted is Move.HIT
