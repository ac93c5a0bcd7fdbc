"""Counting rounds toward their week and month.

A round belongs to the seasons in which it was opened. That day is stored, so a grade that comes late
finds the same ones. It is Discord's day, so that a wrong host clock cannot crown a champion.
"""

from typing import NamedTuple

from bot.casino.transaction import Transaction
from bot.engine.chips import Chips
from bot.model.periods import seasons_at
from bot.model.request import DAY, Request
from bot.store import season_totals
from bot.store.rounds import RoundRow
from bot.store.season_totals import Keys


class Marks(NamedTuple):
    """What a round adds to accuracy. A hinted move is among the moves, and never among the best."""

    moves: int = 0
    best: int = 0


def count_round(tx: Transaction, row: RoundRow, wallet: int, net: Chips, marks: Marks | None) -> None:
    """`marks` is None if the round is still to be graded."""
    season_totals.count_round(tx.db, row.scope.server, wallet, _keys(_opened(row)), net, *marks or Marks())


def count_late(tx: Transaction, row: RoundRow, wallet: int, marks: Marks) -> None:
    season_totals.count_moves(tx.db, wallet, _keys(_opened(row)), *marks)


def restart(tx: Transaction, request: Request) -> None:
    """Start the running week and month again. Finished ones stay, and so do their champions."""
    season_totals.restart(tx.db, request.server, _keys(request.at))


def _opened(row: RoundRow) -> float:
    """Rounds from schema 1 have no day."""
    return row.opened_at if row.day is None else row.day * DAY


def _keys(at: float) -> Keys:
    week, month = seasons_at(at)
    return week.key, month.key
