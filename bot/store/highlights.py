"""What the morning post tells of. It is all read from the results, so play pays nothing for it."""

from typing import NamedTuple

from bot.engine.chips import Chips
from bot.engine.hand import is_blackjack
from bot.engine.rules import Move
from bot.model.periods import seasons_on
from bot.store import encoding
from bot.store.connection import Db
from bot.store.memberships import HIDDEN


class Win(NamedTuple):
    user: int
    name: str | None
    net: Chips
    moves: frozenset[Move]
    blackjack: bool


class Solver(NamedTuple):
    user: int
    name: str | None
    right: int


# Rounds have no index by day. So the week's players are found, and their seats are read back to the day.
_SEATS_OF_THE_DAY = """
    seasons CROSS JOIN seats ON seats.wallet = seasons.wallet AND round > coalesce((
        SELECT round FROM seats CROSS JOIN rounds ON rounds.id = round
        WHERE seats.wallet = seasons.wallet AND net NOT NULL AND coalesce(day, 0) < :day
        ORDER BY round DESC LIMIT 1
    ), 0) CROSS JOIN rounds ON rounds.id = round CROSS JOIN wallets ON wallets.id = seats.wallet
    WHERE seasons.server = :server AND period = :week AND day = :day AND net NOT NULL
"""


def any_round(db: Db, server: int, day: int) -> bool:
    return db.execute(f"SELECT 1 FROM {_SEATS_OF_THE_DAY} LIMIT 1", _on(server, day)).fetchone() is not None


def any_contest(db: Db, server: int, since: float, until: float) -> bool:
    """Whether a tournament or a duel ended then, in which somebody played."""
    sql = """
        SELECT 1 FROM tournaments CROSS JOIN entrants ON tournament = tournaments.id
        WHERE server = ? AND ended_at >= ? AND ended_at < ? AND (entrants.hands OR final NOT NULL) LIMIT 1
    """
    return db.execute(sql, (server, since, until)).fetchone() is not None


def best_wins(db: Db, server: int, day: int) -> list[Win]:
    """Each player's best in public, the largest first."""
    sql = f"""
        SELECT user, name, max(net), seats.moves, hands FROM {_SEATS_OF_THE_DAY} AND net > 0 AND NOT private
        GROUP BY seats.wallet ORDER BY 3 DESC, round
    """
    return [
        Win(
            user,
            name,
            net,
            frozenset(each.move for each in encoding.read_decisions(moves)),
            is_blackjack(tuple(hands.split())),
        )
        for user, name, net, moves, hands in db.execute(sql, _on(server, day))
    ]


def solvers(db: Db, server: int, days: range, now: float) -> list[Solver]:
    """Those who finished a puzzle of these days and are on the boards, with the most right answers first."""
    sql = f"""
        SELECT user, name, sum(length(replace(marks, '0', '')))
        FROM puzzles CROSS JOIN puzzle_answers ON puzzle = puzzles.id
        CROSS JOIN wallets ON wallets.id = wallet
        WHERE puzzles.server = :server AND puzzles.day >= :start AND puzzles.day < :stop AND marks NOT NULL
          AND wallet NOT IN ({HIDDEN})
        GROUP BY wallet ORDER BY 3 DESC, wallet
    """
    values = {"server": server, "start": days.start, "stop": days.stop, "now": now}
    return list(map(Solver._make, db.execute(sql, values)))


def _on(server: int, day: int) -> dict[str, object]:
    return {"server": server, "day": day, "week": seasons_on(day)[0].key}
