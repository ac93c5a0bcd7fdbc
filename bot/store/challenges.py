"""Challenges to a duel. Each is kept for a while after its answer, so that a repeat can be told."""

from enum import StrEnum
from typing import NamedTuple

from bot.engine.chips import Chips
from bot.store.connection import Db


class Reply(StrEnum):
    ACCEPTED = "accepted"
    REFUSED = "refused"
    TAKEN_BACK = "taken back"
    LAPSED = "lapsed"


class Challenge(NamedTuple):
    """The migration describes the fields."""

    id: int
    server: int
    channel: int
    maker: int
    name: str
    joined_at: float
    rival: int | None
    stake: Chips
    language: str
    lapses_at: float
    token: str | None
    answer: Reply | None = None


_COLUMNS = ", ".join(Challenge._fields)


def add(db: Db, challenge: Challenge) -> None:
    db.execute(f"INSERT INTO challenges ({_COLUMNS}) VALUES ({', '.join('?' * len(challenge))})", challenge)


def save_answer(db: Db, number: int, answer: Reply) -> None:
    db.execute("UPDATE challenges SET answer = ? WHERE id = ?", (answer, number))


def drop_token(db: Db, number: int) -> None:
    db.execute("UPDATE challenges SET token = NULL WHERE id = ?", (number,))


def remove(db: Db, number: int) -> None:
    db.execute("DELETE FROM challenges WHERE id = ?", (number,))


def remove_all(db: Db) -> None:
    db.execute("DELETE FROM challenges")


def find(db: Db, number: int) -> Challenge | None:
    return next(iter(_where(db, "id = ?", number)), None)


def open_by(db: Db, server: int, maker: int) -> Challenge | None:
    return next(iter(_where(db, "server = ? AND maker = ? AND answer IS NULL", server, maker)), None)


def latest(db: Db, server: int, maker: int, rival: int) -> Challenge | None:
    return next(iter(_where(db, "server = ? AND maker = ? AND rival = ?", server, maker, rival)), None)


def naming(db: Db, server: int, user: int) -> list[Challenge]:
    return _where(db, "server = ? AND ? IN (maker, rival)", server, user)


def unshown(db: Db) -> list[Challenge]:
    """Those whose messages do not show their answers yet."""
    return _where(db, "answer NOT NULL AND token NOT NULL")


def _where(db: Db, which: str, *values: int) -> list[Challenge]:
    """Newest first."""
    rows = db.execute(f"SELECT {_COLUMNS} FROM challenges WHERE {which} ORDER BY id DESC", values)
    return [Challenge._make((*row, answer and Reply(answer))) for *row, answer in rows]
