"""Mistakes that a player keeps making."""

from typing import NamedTuple

from bot.casino.transaction import Transaction
from bot.coach.chart import HandKind, Holding, look_up
from bot.coach.grading import Spot, Verdict
from bot.coach.table import ValueTable, Variant
from bot.engine.cards import value
from bot.engine.chips import Chips
from bot.engine.rules import Move, Rules
from bot.store import stats
from bot.store.drilled import CellKey

LEAST_TIMES = 3
MOST_SHOWN = 3
_INSURANCE = "insurance"


class Habit(NamedTuple):
    holding: Holding | None
    """None for insurance."""
    upcard: int
    played: Move
    instead: Move
    times: int
    cost: float
    closed: Move | None = None
    """The chart's first choice, if the player could not make it."""


def cell_of(spot: Spot) -> CellKey:
    return cell_key(spot.holding, value(spot.upcard))


def cell_key(holding: Holding | None, upcard: int) -> CellKey:
    return f"{holding.kind} {holding.number}" if holding else _INSURANCE, upcard


def count(tx: Transaction, wallet: int, mistake: Verdict, bet: Chips) -> None:
    habit = stats.HabitRow(*cell_of(mistake.spot), mistake.played, mistake.charted, 1, mistake.cost * bet)
    stats.count_habit(tx.db, wallet, habit)


def costliest(tx: Transaction, wallet: int, rules: Rules) -> list[Habit]:
    """Empty until the coach's table is ready, as each is checked against the chart."""
    if (table := tx.house.values.get(Variant.of(rules))) is None:
        return []
    stored = (Habit(_holding(row.holding), *row[1:]) for row in stats.habits(tx.db, wallet, LEAST_TIMES))
    shown = [habit for habit in stored if _chart_agrees(table, rules, habit)][:MOST_SHOWN]
    return [habit._replace(closed=_closed(table, rules, habit)) for habit in shown]


def _closed(table: ValueTable, rules: Rules, habit: Habit) -> Move | None:
    if habit.holding is None or not habit.holding.has_row:
        return None
    first = look_up(table, rules, habit.holding, habit.upcard).move
    return None if first is habit.instead else first


def _holding(key: str) -> Holding | None:
    if key == _INSURANCE:
        return None
    kind, number = key.split()
    return Holding(HandKind(kind), int(number))


def _chart_agrees(table: ValueTable, rules: Rules, habit: Habit) -> bool:
    """It may not, for a habit from other rules, or from a release that graded by the exact cards."""
    if habit.holding is None or not habit.holding.has_row:
        return True
    cell = look_up(table, rules, habit.holding, habit.upcard)
    return habit.instead in cell and habit.played is not cell.move
