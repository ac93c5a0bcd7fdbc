"""What duels have left behind: who won them, and their rounds."""

from typing import NamedTuple

from bot.store.connection import Db


class DuelScore(NamedTuple):
    won: int = 0
    lost: int = 0
    tied: int = 0


def score(db: Db, wallet: int, against: int | None = None) -> DuelScore:
    """A player's finished duels: all of them, or those against one other wallet."""
    sql = """
        SELECT count(*) FILTER (WHERE winner = ?1), count(*) FILTER (WHERE winner != ?1),
               count(*) FILTER (WHERE winner IS NULL)
        FROM entrants CROSS JOIN tournaments ON tournaments.id = tournament
        WHERE wallet = ?1 AND duel AND stage = 'over' AND (?2 IS NULL OR EXISTS (
            SELECT 1 FROM entrants AS rivals WHERE rivals.tournament = tournaments.id AND rivals.wallet = ?2
        ))
    """
    return DuelScore._make(db.execute(sql, (wallet, against)).fetchone())


def finished_rounds(db: Db, stack: int) -> tuple[int, ...]:
    sql = "SELECT round FROM seats WHERE wallet = ? AND net NOT NULL ORDER BY round"
    return tuple(round_id for (round_id,) in db.execute(sql, (stack,)))
