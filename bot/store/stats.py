"""Running totals for each player, so that nothing has to add up their history."""

from typing import NamedTuple

from bot.engine.chips import Chips
from bot.engine.rules import Move
from bot.store.connection import Db

RANKED_MOVES = 50
"""Accuracy is ranked from this many graded moves."""
RECORD_ROUNDS = 10
"""Before this, nearly every win would be a record."""
_CURVE_BITS = 7
"""A curve keeps at most 2**7 evenly spaced points, however long it grows."""


class Stats(NamedTuple):
    rounds: int = 0
    wins: int = 0
    losses: int = 0
    blackjacks: int = 0
    staked: Chips = 0
    won: Chips = 0
    best_win: Chips = 0
    streak: int = 0
    best_streak: int = 0
    worst_streak: int = 0
    graded: int = 0
    graded_won: Chips = 0
    edge_cost: float = 0
    mistake_cost: float = 0
    hinted_moves: int = 0
    idle_moves: int = 0
    """Left to the clock."""
    moves: int = 0
    """Made without a hint."""
    best_moves: int = 0

    @property
    def pushes(self) -> int:
        return self.rounds - self.wins - self.losses


class Run(NamedTuple):
    """How a player stands after their newest round."""

    streak: int
    record_win: bool
    record_streak: bool


class HabitRow(NamedTuple):
    holding: str
    upcard: int
    played: Move
    best: Move
    times: int
    cost: float


class Point(NamedTuple):
    rounds: int
    won: Chips
    expected: float


def find(db: Db, wallet: int) -> Stats:
    row = db.execute(f"SELECT {', '.join(Stats._fields)} FROM stats WHERE wallet = ?", (wallet,)).fetchone()
    return Stats._make(row) if row else Stats()


def run_after(db: Db, wallet: int, round_id: int) -> Run | None:
    """None unless that round is the player's newest. Records count from `RECORD_ROUNDS`."""
    row = db.execute(
        """
        SELECT streak, rounds >= ?3 AND best_win_round = rounds, rounds >= ?3 AND best_streak_round = rounds
        FROM stats WHERE wallet = ?1 AND ?2 = (SELECT max(round) FROM seats WHERE wallet = ?1)
        """,
        (wallet, round_id, RECORD_ROUNDS),
    ).fetchone()
    return Run._make(row) if row else None


def count_round(db: Db, server: int, wallet: int, staked: Chips, net: Chips, blackjack: bool) -> None:
    """A push leaves a streak as it is."""
    db.execute(
        """
        INSERT INTO stats (wallet, server, rounds, wins, losses, blackjacks, staked, won, best_win,
                           streak, best_streak, worst_streak)
        VALUES (?1, ?2, 1, ?6, ?7, ?5, ?3, ?4, max(?4, 0), ?6 - ?7, ?6, ?7)
        ON CONFLICT DO UPDATE SET
            rounds = rounds + 1, wins = wins + ?6, losses = losses + ?7, blackjacks = blackjacks + ?5,
            staked = staked + ?3, won = won + ?4, best_win = max(best_win, ?4),
            streak = CASE WHEN ?6 THEN max(streak, 0) + 1 WHEN ?7 THEN min(streak, 0) - 1 ELSE streak END,
            best_win_round = iif(?4 > best_win, rounds + 1, best_win_round),
            best_streak_round = iif(?6 * (max(streak, 0) + 1) > best_streak, rounds + 1, best_streak_round),
            best_streak = max(best_streak, ?6 * (max(streak, 0) + 1)),
            worst_streak = max(worst_streak, ?7 * (1 - min(streak, 0)))
        """,
        (wallet, server, staked, net, int(blackjack), int(net > 0), int(net < 0)),
    )


def count_grade(
    db: Db,
    wallet: int,
    net: Chips,
    edge_cost: float,
    mistake_cost: float,
    moves: int,
    best_moves: int,
    hinted: int,
    idle: int,
) -> None:
    """In the accuracy that is ranked, a move that was hinted or left to the clock counts as missed."""
    row = db.execute(
        """
        UPDATE stats SET
            graded = graded + 1, graded_won = graded_won + ?2,
            edge_cost = edge_cost + ?3, mistake_cost = mistake_cost + ?4,
            moves = moves + ?5, best_moves = best_moves + ?6,
            hinted_moves = hinted_moves + ?7, idle_moves = idle_moves + ?8,
            accuracy = CASE WHEN ranked_moves + ?5 + ?7 + ?8 >= ?9
                            THEN 1.0 * (best_moves + ?6) / (ranked_moves + ?5 + ?7 + ?8) END
        WHERE wallet = ?1
        RETURNING graded, graded_won, -edge_cost - mistake_cost
        """,
        (wallet, net, edge_cost, mistake_cost, moves, best_moves, hinted, idle, RANKED_MOVES),
    ).fetchone()
    _extend_curve(db, wallet, Point._make(row))


def unhint(db: Db, wallet: int, *, best: bool) -> None:
    db.execute(
        """
        UPDATE stats SET hinted_moves = hinted_moves - 1, moves = moves + 1, best_moves = best_moves + ?2,
                         accuracy = iif(accuracy IS NULL, NULL, 1.0 * (best_moves + ?2) / ranked_moves)
        WHERE wallet = ?1 AND hinted_moves
        """,
        (wallet, best),
    )


def _extend_curve(db: Db, wallet: int, point: Point) -> None:
    spacing = 1 << max(point.rounds.bit_length() - _CURVE_BITS, 0)
    if point.rounds % spacing == 0:
        db.execute("INSERT INTO curves (wallet, rounds, won, expected) VALUES (?, ?, ?, ?)", (wallet, *point))
    if spacing > 1 and point.rounds.bit_count() == 1:
        db.execute("DELETE FROM curves WHERE wallet = ? AND rounds % ?", (wallet, spacing))


def curve(db: Db, wallet: int) -> list[Point]:
    sql = "SELECT rounds, won, expected FROM curves WHERE wallet = ? ORDER BY rounds"
    return list(map(Point._make, db.execute(sql, (wallet,))))


def count_habit(db: Db, wallet: int, habit: HabitRow) -> None:
    db.execute(
        """
        INSERT INTO habits (wallet, holding, upcard, played, best, times, cost) VALUES (?, ?, ?, ?, ?, ?, ?)
        ON CONFLICT DO UPDATE SET times = times + excluded.times, cost = cost + excluded.cost
        """,
        (wallet, *habit),
    )


def habits(db: Db, wallet: int, least_times: int = 1) -> list[HabitRow]:
    """The most costly first."""
    sql = (
        f"SELECT {', '.join(HabitRow._fields)} FROM habits WHERE wallet = ? AND times >= ? ORDER BY cost DESC"
    )
    return [
        HabitRow(holding, upcard, Move(played), Move(best), times, cost)
        for holding, upcard, played, best, times, cost in db.execute(sql, (wallet, least_times))
    ]


def restart(db: Db, server: int, wallet: int | None = None) -> None:
    """Forget a server's stats, or one wallet's, with the grades that would have been added to them."""
    db.execute(
        """
        UPDATE seats INDEXED BY seats_to_grade SET ungraded = 0
        WHERE ungraded AND (SELECT server FROM rounds WHERE id = round) = ? AND ifnull(wallet = ?, 1)
        """,
        (server, wallet),
    )
    db.execute("DELETE FROM stats WHERE server = ? AND ifnull(wallet = ?, 1)", (server, wallet))
