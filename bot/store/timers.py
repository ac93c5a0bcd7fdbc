"""Work that is due at a time. `casino/agenda.py` does it."""

from enum import StrEnum
from typing import NamedTuple

from bot.store.connection import Db


class Work(StrEnum):
    TURN = "turn"
    """A round's time is up."""
    STAGE = "stage"
    """A tournament's entry or heats end."""
    HEATS = "heats"
    """The time that running heats have left is stored, so that a stop takes none of it."""
    HEATS_DONE = "heats done"
    """Short heats end early, as everyone has finished."""
    PRIZES = "prizes"
    """The prizes are paid, even if Discord has not said whether their winners are still members."""
    FINAL = "final"
    """A final goes on, after one of its rounds has ended."""
    CHALLENGE = "challenge"
    """A challenge to a duel lapses, or is forgotten once it has had its answer."""
    REMINDER = "reminder"
    """The entrants of a tournament that opened long ago are called."""
    SERIES = "series"
    """A server's series opens its next board, or skips a date."""
    MORNING = "morning"
    """A server's morning post falls due."""


class Timer(NamedTuple):
    work: Work
    subject: int
    due: float


def put(db: Db, work: Work, subject: int, due: float | None) -> None:
    """None crosses the work off."""
    if due is None:
        db.execute("DELETE FROM timers WHERE work = ? AND subject = ?", (work.value, subject))
    else:
        db.execute(
            "INSERT INTO timers (work, subject, due) VALUES (?, ?, ?)"
            " ON CONFLICT DO UPDATE SET due = excluded.due",
            (work.value, subject, due),
        )


def hasten(db: Db, work: Work, subject: int, now: float) -> None:
    """Make the work due now, if there is any."""
    db.execute("UPDATE timers SET due = ? WHERE work = ? AND subject = ?", (now, work.value, subject))


def set_after(db: Db, work: Work, moment: float) -> list[int]:
    sql = "SELECT subject FROM timers WHERE work = ? AND due > ?"
    return [subject for (subject,) in db.execute(sql, (work.value, moment))]


def when(db: Db, work: Work, subject: int) -> float | None:
    row = db.execute(
        "SELECT due FROM timers WHERE work = ? AND subject = ?", (work.value, subject)
    ).fetchone()
    return row[0] if row else None


def take(db: Db, work: Work, subject: int, now: float) -> bool:
    """Cross the work off if it is due. It may not be any more, as a press can get there first."""
    sql = "DELETE FROM timers WHERE work = ? AND subject = ? AND due <= ?"
    return bool(db.execute(sql, (work.value, subject, now)).rowcount)


def due(db: Db, by: float) -> list[Timer]:
    """The earliest first."""
    rows = db.execute("SELECT work, subject, due FROM timers WHERE due <= ? ORDER BY due", (by,))
    return [Timer(Work(work), subject, moment) for work, subject, moment in rows]
