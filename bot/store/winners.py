"""Who has won a server's tournaments, and which of its weeks and months were played."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.engine.chips import Chips
from bot.model.periods import Season, season_named
from bot.store.connection import Db
from bot.store.memberships import HIDDEN


class Winner(NamedTuple):
    name: str | None
    prize: Chips
    entrants: int
    user: int | None


def finished_tournaments(db: Db, server: int, limit: int, now: float) -> list[tuple[int, int]]:
    """When each ended, and its id, newest first. One is left out while its winner is off the boards."""
    sql = f"""
        SELECT ended_at, tournaments.id FROM tournaments CROSS JOIN entrants ON tournament = tournaments.id
        WHERE server = :server AND stage = 'over' AND place = 1 AND wallet NOT IN ({HIDDEN})
        ORDER BY tournaments.id DESC LIMIT :limit
    """
    return db.execute(sql, {"server": server, "limit": limit, "now": now}).fetchall()


def of_tournament(db: Db, tournament: int) -> Winner:
    sql = """
        SELECT name, prize, (SELECT count(*) FROM entrants WHERE tournament = ?1), user
        FROM entrants CROSS JOIN wallets ON wallets.id = wallet WHERE entrants.tournament = ?1 AND place = 1
    """
    return Winner._make(db.execute(sql, (tournament,)).fetchone())


def latest(db: Db, server: int) -> Winner | None:
    sql = "SELECT max(id) FROM tournaments WHERE server = ? AND stage = 'over' AND NOT duel"
    (number,) = db.execute(sql, (server,)).fetchone()
    return of_tournament(db, number) if number else None


def tournaments_won(db: Db, wallet: int) -> int:
    sql = "SELECT count(*) FROM entrants WHERE wallet = ? AND place = 1"
    return int(db.execute(sql, (wallet,)).fetchone()[0])


def seasons_before(db: Db, server: int, running: Season) -> Iterator[Season]:
    """Those of its kind that were played, newest first. It hops, where DISTINCT would read every row."""
    sql, key = "SELECT max(period) FROM seasons WHERE server = ? AND period < ?", running.key
    while key := db.execute(sql, (server, key)).fetchone()[0]:
        if (season := season_named(key)).is_week == running.is_week:
            yield season
