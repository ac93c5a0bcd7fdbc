"""Who has won a server's tournaments, and which of its months were played."""

from typing import NamedTuple

from bot.engine.chips import Chips
from bot.store.connection import Db


class Winner(NamedTuple):
    name: str | None
    prize: Chips
    entrants: int


def finished_tournaments(db: Db, server: int, limit: int) -> list[tuple[int, int]]:
    """When each ended, and its id, newest first. Those that were called off have no winner."""
    sql = "SELECT ended_at, id FROM tournaments WHERE server = ? AND stage = 'over' ORDER BY id DESC LIMIT ?"
    return db.execute(sql, (server, limit)).fetchall()


def of_tournament(db: Db, tournament: int) -> Winner:
    sql = """
        SELECT name, prize, (SELECT count(*) FROM entrants WHERE tournament = ?1)
        FROM entrants CROSS JOIN wallets ON wallets.id = wallet WHERE entrants.tournament = ?1 AND place = 1
    """
    return Winner._make(db.execute(sql, (tournament,)).fetchone())


def tournaments_won(db: Db, wallet: int) -> int:
    sql = "SELECT count(*) FROM entrants WHERE wallet = ? AND place = 1"
    return int(db.execute(sql, (wallet,)).fetchone()[0])


def months_before(db: Db, server: int, month: str) -> list[str]:
    """It hops from each period to the one before, where DISTINCT would read every player's rows."""
    sql = """
        WITH RECURSIVE played (key) AS (
            SELECT ?2
            UNION ALL
            SELECT (SELECT max(period) FROM seasons WHERE server = ?1 AND period < key)
            FROM played WHERE key NOT NULL
        )
        SELECT key FROM played WHERE key < ?2 AND NOT instr(key, 'W')
    """
    return [key for (key,) in db.execute(sql, (server, month))]
