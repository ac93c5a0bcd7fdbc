"""Each player's running totals for a week and for a month. `keys` names the two that a round belongs to."""

from typing import NamedTuple, TypeAlias

from bot.engine.chips import Chips
from bot.store.connection import Db
from bot.store.stats import RANKED_MOVES

Keys: TypeAlias = tuple[str, str]


class Totals(NamedTuple):
    period: str
    rounds: int
    won: Chips
    moves: int
    """With those that were hinted or left to the clock, which count as missed."""
    best_moves: int


_ADD_MOVES = f"""
    moves = moves + ?4, best_moves = best_moves + ?5,
    accuracy = iif(moves + ?4 >= {RANKED_MOVES}, 1.0 * (best_moves + ?5) / (moves + ?4), NULL)
"""
_COUNT_ROUND = f"""
    INSERT INTO seasons (wallet, period, server, rounds, won, moves, best_moves, accuracy)
    VALUES (?1, ?2, ?3, 1, ?6, ?4, ?5, iif(?4 >= {RANKED_MOVES}, 1.0 * ?5 / ?4, NULL))
    ON CONFLICT DO UPDATE SET rounds = rounds + 1, won = won + ?6, {_ADD_MOVES}
"""


def count_round(db: Db, server: int, wallet: int, key: str, net: Chips, moves: int, best: int) -> None:
    db.execute(_COUNT_ROUND, (wallet, key, server, moves, best, net))


def count_moves(db: Db, wallet: int, keys: Keys, moves: int, best: int) -> None:
    """For a round that has been counted. Totals that a reset has restarted since can never pass 100%."""
    db.execute(
        f"""
        UPDATE seasons SET {_ADD_MOVES}
        WHERE wallet = ?1 AND period IN (?2, ?3) AND best_moves + ?5 <= moves + ?4
        """,
        (wallet, *keys, moves, best),
    )


def of_wallet(db: Db, wallet: int) -> list[Totals]:
    sql = f"SELECT {', '.join(Totals._fields)} FROM seasons WHERE wallet = ? ORDER BY period"
    return list(map(Totals._make, db.execute(sql, (wallet,))))


def restart(db: Db, server: int, keys: Keys, wallet: int | None) -> None:
    sql = "DELETE FROM seasons WHERE server = ? AND period IN (?, ?) AND ifnull(wallet = ?, 1)"
    db.execute(sql, (server, *keys, wallet))
