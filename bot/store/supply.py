"""How many chips a server has, and what has changed that. These read its whole history, so use the worker.

A server's chips are in its wallets and in its contests' pools, so a gift or a buy-in makes or ends none.
"""

from collections.abc import Iterator
from typing import NamedTuple

from bot.engine.chips import Chips
from bot.model.request import DAY
from bot.store.bulk import joined, total_of
from bot.store.connection import Db
from bot.store.ledger import Kind
from bot.store.wallets import MEMBERS

_POOLS = "SELECT pool FROM tournaments WHERE server = :server"
_OWN = "SELECT id FROM wallets WHERE server = :server AND tournament = 0"


class Flow(NamedTuple):
    days_ago: int
    """0 for the last 24 hours."""
    kind: Kind
    """`BET` stands for all the kinds of a round, as fewer groups are quicker to sort."""
    amount: Chips


def in_wallets(db: Db, server: int) -> Chips:
    """With those of people who have deleted their data, as in the audit."""
    return _total(db, "balance", f"wallets WHERE id IN ({_OWN})", server)


def ownerless(db: Db, server: int) -> Chips:
    return _total(db, "balance", f"wallets WHERE id IN ({_OWN} AND user IS NULL)", server)


def in_pools(db: Db, server: int) -> Chips:
    return _total(db, "balance", f"wallets WHERE id IN ({_POOLS})", server)


def staked(db: Db, server: int) -> Chips:
    """On open rounds."""
    seats = "SELECT wallet, round FROM seats WHERE net IS NULL"
    rows = f"({seats}) CROSS JOIN ledger USING (wallet, round) WHERE wallet IN ({_OWN})"
    return -_total(db, "amount", rows, server)


def of_the_richest(db: Db, server: int, count: int) -> Chips:
    sql = f"SELECT balance FROM wallets WHERE server = ? AND {MEMBERS} ORDER BY balance DESC LIMIT ?"
    return sum(balance for (balance,) in db.execute(sql, (server, count)))


def flows(db: Db, server: int, now: float, days: int) -> Iterator[Flow]:
    # Reading the ledger in its own order is several times quicker than going through each wallet's rows.
    sql = f"""
        SELECT max(:now - at, 0) / {DAY}, iif(round IS NULL, kind, 'bet'), {total_of("amount")}
        FROM ledger NOT INDEXED
        WHERE at > :now - :days * {DAY} AND wallet IN ({_OWN} UNION ALL {_POOLS})
        GROUP BY 1, 2
    """
    rows = db.execute(sql, {"server": server, "now": int(now), "days": days})
    return (Flow(days_ago, Kind(kind), joined(*halves)) for days_ago, kind, *halves in rows)


def players_since(db: Db, server: int, moment: float) -> int:
    """In a round of any kind."""
    sql = """
        SELECT count(DISTINCT user) FROM wallets
        CROSS JOIN rounds ON rounds.id = (SELECT max(round) FROM seats WHERE wallet = wallets.id)
        WHERE wallets.server = ? AND opened_at > ?
    """
    return int(db.execute(sql, (server, moment)).fetchone()[0])


def _total(db: Db, column: str, rows: str, server: int) -> Chips:
    return joined(*db.execute(f"SELECT {total_of(column)} FROM {rows}", {"server": server}).fetchone())
