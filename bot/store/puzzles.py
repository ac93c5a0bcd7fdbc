"""Each server's puzzle of a day, and its members' tries.

Each move's value is stored with the puzzle, so a change of rules or of the coach cannot regrade a day.
"""

import json
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from bot.engine.cards import Card
from bot.engine.rules import Move, Rules
from bot.store import encoding
from bot.store.connection import Db

Hands: TypeAlias = Sequence[tuple[tuple[Card, ...], Mapping[Move, float]]]


class Puzzle(NamedTuple):
    id: int
    day: int
    rules: Rules
    hands: Hands


class Try(NamedTuple):
    day: int
    moves: tuple[Move, ...] = ()
    marks: str | None = None
    """Once finished, `1` for each right answer and `0` for each wrong one."""
    shared: bool = False


_TRIES = "SELECT day, moves, marks, shared FROM puzzle_answers WHERE wallet = ?"


def find(db: Db, server: int, day: int) -> Puzzle | None:
    sql = "SELECT id, rules, hands FROM puzzles WHERE server = ? AND day = ?"
    if (row := db.execute(sql, (server, day)).fetchone()) is None:
        return None
    hands = [
        (tuple(cards), {Move(move): each for move, each in worth.items()})
        for cards, worth in json.loads(row[2])
    ]
    return Puzzle(row[0], day, encoding.read_rules(row[1]), hands)


def add(db: Db, server: int, day: int, rules: Rules, hands: Hands) -> Puzzle:
    (made,) = db.execute(
        "INSERT INTO puzzles (server, day, rules, hands) VALUES (?, ?, ?, ?) RETURNING id",
        (server, day, encoding.rules_text(rules), json.dumps(hands)),
    ).fetchone()
    return Puzzle(made, day, rules, hands)


def find_try(db: Db, wallet: int, day: int) -> Try | None:
    row = db.execute(f"{_TRIES} AND day = ?", (wallet, day)).fetchone()
    return _try(*row) if row else None


def tries(db: Db, wallet: int) -> list[Try]:
    return [_try(*row) for row in db.execute(f"{_TRIES} ORDER BY day", (wallet,))]


def has_tried(db: Db, wallet: int) -> bool:
    return db.execute("SELECT 1 FROM puzzle_answers WHERE wallet = ?", (wallet,)).fetchone() is not None


def save_try(db: Db, wallet: int, puzzle: int, made: Try) -> Try:
    db.execute(
        """
        INSERT INTO puzzle_answers (wallet, day, puzzle, moves, marks, shared) VALUES (?1, ?2, ?3, ?4, ?5, ?6)
        ON CONFLICT DO UPDATE SET moves = ?4, marks = ?5, shared = ?6
        """,
        (wallet, made.day, puzzle, " ".join(made.moves), made.marks, made.shared),
    )
    return made


def streak(db: Db, wallet: int, day: int, excused: Container[int]) -> int:
    """The days in a row, up to this one, whose puzzle was finished. An excused day may be missed."""
    sql = "SELECT day FROM puzzle_answers WHERE wallet = ? AND day <= ? AND marks NOT NULL ORDER BY day DESC"
    return _in_a_row(db.execute(sql, (wallet, day)).fetchall(), day, excused)


def server_streak(db: Db, server: int, day: int, excused: Container[int]) -> int:
    """As `streak`, for the days on which anyone in the server finished it."""
    sql = """
        SELECT day FROM puzzles WHERE server = ? AND day <= ?
        AND EXISTS (SELECT 1 FROM puzzle_answers WHERE puzzle = id AND marks NOT NULL) ORDER BY day DESC
    """
    return _in_a_row(db.execute(sql, (server, day)).fetchall(), day, excused)


def _in_a_row(rows: Iterable[tuple[int]], day: int, excused: Container[int]) -> int:
    days = 0
    for (finished,) in rows:
        if any(missed not in excused for missed in range(day, finished, -1)):
            break
        days, day = days + 1, finished - 1
    return days


def finishers(db: Db, puzzle: int) -> Iterator[tuple[str, int]]:
    """Each row of marks, with how many got it."""
    sql = "SELECT marks, count(*) FROM puzzle_answers WHERE puzzle = ? AND marks NOT NULL GROUP BY marks"
    return db.execute(sql, (puzzle,))


def _try(day: int, moves: str, marks: str | None, shared: int) -> Try:
    return Try(day, tuple(map(Move, moves.split())), marks, bool(shared))
