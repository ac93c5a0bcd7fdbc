"""Counting rounds toward their week and month.

A round belongs to the seasons in which it was opened. That time is stored, so a grade that comes late
finds the same ones.
"""

from typing import NamedTuple

from bot.casino.transaction import Transaction
from bot.engine.chips import Chips
from bot.model.periods import seasons_at
from bot.store import season_totals
from bot.store.rounds import RoundRow
from bot.store.season_totals import Keys


class Marks(NamedTuple):
    """What a round adds to accuracy. A hinted move is among the moves, and never among the best."""

    moves: int = 0
    best: int = 0


def count_round(tx: Transaction, row: RoundRow, wallet: int, net: Chips, marks: Marks | None) -> None:
    """`marks` is None if the round is still to be graded."""
    season_totals.count_round(tx.db, row.scope.server, wallet, _keys(row.opened_at), net, *marks or Marks())


def count_late(tx: Transaction, row: RoundRow, wallet: int, marks: Marks) -> None:
    season_totals.count_moves(tx.db, wallet, _keys(row.opened_at), *marks)


def restart(tx: Transaction, server: int) -> None:
    """Start the running week and month again. Finished ones stay, and so do their champions."""
    season_totals.restart(tx.db, server, _keys(tx.now))


def _keys(at: float) -> Keys:
    week, month = seasons_at(at)
    return week.key, month.key
