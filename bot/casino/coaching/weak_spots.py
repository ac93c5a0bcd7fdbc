"""The cells of the chart that a player gets wrong, at the table or in the drill."""

from typing import NamedTuple

from bot.casino.play import habits
from bot.casino.transaction import Transaction
from bot.coach.chart import UPCARDS, Cell, HandKind, Holding, chart
from bot.coach.grading import Verdict
from bot.coach.table import ValueTable
from bot.engine.rules import Move, Rules
from bot.store import stats
from bot.store.drills import Slip

ANSWERS_TO_CLEAR = 2


class WeakSpot(NamedTuple):
    holding: Holding
    upcard: int
    cell: Cell
    best: Move
    """The move that was missed, which is the cell's second where its first was not open."""

    @property
    def closed(self) -> Move | None:
        return None if self.best is self.cell.move else self.cell.move


def find(
    tx: Transaction, wallet: int, slips: tuple[Slip, ...], table: ValueTable, rules: Rules
) -> list[WeakSpot]:
    """In the chart's order. A mistake under other rules counts only if it is one under these."""
    owing = {key: slip for key, slip in _with_table_play(tx, wallet, slips).items() if slip.owed}
    found = []
    for row in chart(table, rules):
        holding = Holding(row.kind, row.number)
        for upcard, cell in zip(UPCARDS, row.cells, strict=True):
            slip = owing.get(habits.cell_key(holding, upcard))
            # A third card closes a total's first move, but nothing that the drill deals closes a pair's.
            askable = (cell.move,) if row.kind is HandKind.PAIR else cell
            if slip and slip.best in askable and slip.played is not cell.move:
                found.append(WeakSpot(holding, upcard, cell, slip.best))
    return found


def after(tx: Transaction, wallet: int, slips: tuple[Slip, ...], verdict: Verdict) -> tuple[Slip, ...]:
    """The slips to store once the drill has had this answer."""
    if verdict.spot.holding is None:  # insurance has no cell in the chart
        return slips
    key = habits.cell_of(verdict.spot)
    slip = _with_table_play(tx, wallet, slips).get(key)
    if verdict.cost:
        slip = Slip(*key, verdict.played, verdict.charted, ANSWERS_TO_CLEAR, slip.at_table if slip else 0)
    elif slip and slip.owed and slip.best is verdict.charted:
        slip = slip._replace(owed=slip.owed - 1)
    else:
        return slips
    others = tuple(each for each in slips if (each.holding, each.upcard) != key)
    # A cleared slip is kept only to tell a new mistake at the table from those that it has made up for.
    return (*others, slip) if slip.owed or slip.at_table else others


def _with_table_play(tx: Transaction, wallet: int, slips: tuple[Slip, ...]) -> dict[tuple[str, int], Slip]:
    """The drill's slips, and a fresh one for each cell that has since gone wrong in a round for chips."""
    at_table: dict[tuple[str, int], Slip] = {}
    for holding, upcard, played, best, times, _ in stats.habits(tx.db, wallet):
        costliest = at_table.get((holding, upcard), Slip(holding, upcard, played, best, ANSWERS_TO_CLEAR, 0))
        at_table[holding, upcard] = costliest._replace(at_table=costliest.at_table + times)
    known = {(slip.holding, slip.upcard): slip for slip in slips}
    return known | {
        key: slip
        for key, slip in at_table.items()
        if key not in known or known[key].at_table != slip.at_table
    }
