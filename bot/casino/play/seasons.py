"""Counting rounds toward their week and month.

A round belongs to the seasons in which it ended, so play never changes one that is over. That day is
stored, so a grade that comes late finds the same ones.
"""

from typing import NamedTuple

from bot.casino.game import Game
from bot.casino.transaction import Transaction
from bot.engine.chips import Chips
from bot.model.periods import seasons_on
from bot.model.request import DAY, Request
from bot.store import restrictions, rounds, season_totals
from bot.store.rounds import RoundRow
from bot.store.season_totals import Keys
from bot.store.wallets import Wallet

LONGEST_ROUND_DAYS = 60
"""If the host's clock says that a round took longer, the clock is wrong."""


class Marks(NamedTuple):
    """What a round adds to accuracy. A move that was hinted or left to the clock is never among the best."""

    moves: int = 0
    best: int = 0


def count_round(tx: Transaction, game: Game, wallet: Wallet, net: Chips, marks: Marks | None) -> None:
    """`marks` is None if the round is still to be graded."""
    row, server, zone, day = game.row, game.row.scope.server, game.settings.zone, ending_day(tx, game)
    if day != row.day:
        rounds.save_day(tx.db, row.id, day)
    assert wallet.user is not None, "nobody is forgotten while they have a seat"
    restriction = restrictions.find(tx.db, server, wallet.user)
    for season in seasons_on(day):
        # Or deleting one's data would wipe a season's losses.
        if not (restriction.departed_until and restriction.deleted_since(zone.moment(season.days.start))):
            season_totals.count_round(tx.db, server, wallet.id, season.key, net, *marks or Marks())


def count_late(tx: Transaction, row: RoundRow, wallet: int, marks: Marks) -> None:
    season_totals.count_moves(tx.db, wallet, _keys(_stored_day(row)), *marks)


def restart(tx: Transaction, request: Request, wallet: int | None) -> None:
    """Start the running week and month again, for one wallet or for all. Finished ones stay."""
    season_totals.restart(tx.db, request.server, _keys(tx.today(request)), wallet)


def ending_day(tx: Transaction, game: Game) -> int:
    """A round can end with no press, so only the host's clock tells when. Discord's told when it opened."""
    opened, today = _stored_day(game.row), game.settings.zone.day_at(tx.now)
    return today if opened <= today <= opened + LONGEST_ROUND_DAYS else opened


def _stored_day(row: RoundRow) -> int:
    """Rounds from schema 1 have none."""
    return row.opened_at // DAY if row.day is None else row.day


def _keys(day: int) -> Keys:
    week, month = seasons_on(day)
    return week.key, month.key
