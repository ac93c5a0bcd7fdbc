"""The deadline and the message of each round that is waiting for a player or for its last edit."""

from collections.abc import Mapping
from typing import NamedTuple

from bot.model.request import Posting
from bot.store.connection import Db
from bot.store.rounds import RoundKind, State


class Pending(NamedTuple):
    deadline: float | None
    unseen: int | None
    """The round's progress, until Discord has shown it. The clock runs only while this is None."""
    choices_due: float | None
    """When a table's first choices are due. None until its seats have been shown their hands."""
    posting: Posting


class Shown(NamedTuple):
    progress: int
    seconds: float
    """The time that its player has from then."""
    choosing: bool = False
    """Whether it shows a table whose seats can choose."""


def find(db: Db, round_id: int) -> Pending | None:
    row = db.execute(
        f"SELECT deadline, unseen, choices_due, {', '.join(Posting._fields)} FROM pending WHERE round = ?",
        (round_id,),
    ).fetchone()
    return Pending(row[0], row[1], row[2], Posting._make(row[3:])) if row else None


def add(db: Db, round_id: int, deadline: float, unseen: int, posting: Posting) -> None:
    db.execute(
        "INSERT OR REPLACE INTO pending (round, deadline, unseen, channel, message, token, token_at)"
        " VALUES (?, ?, ?, ?, ?, ?, ?)",
        (round_id, deadline, unseen, *posting),
    )


def set_clock(db: Db, round_id: int, deadline: float | None, unseen: int | None = None) -> None:
    db.execute("UPDATE pending SET deadline = ?, unseen = ? WHERE round = ?", (deadline, unseen, round_id))


def set_choices_due(db: Db, round_id: int, moment: float | None) -> None:
    db.execute("UPDATE pending SET choices_due = ? WHERE round = ?", (moment, round_id))


def start_clocks(db: Db, shown: Mapping[int, Shown], now: float) -> None:
    """A round that has moved on since it was shown goes on waiting."""
    db.executemany(
        "UPDATE pending SET deadline = ?1, unseen = NULL,"
        " choices_due = coalesce(choices_due, iif(?2, ?1, NULL)) WHERE round = ?3 AND unseen = ?4",
        [(now + each.seconds, each.choosing, round_id, each.progress) for round_id, each in shown.items()],
    )


def update_postings(db: Db, postings: Mapping[int, Posting]) -> None:
    db.executemany(
        "UPDATE pending SET channel = ?, message = ?, token = ?, token_at = ? WHERE round = ?",
        [(*posting, round_id) for round_id, posting in postings.items()],
    )


def remove(db: Db, round_id: int) -> None:
    db.execute("DELETE FROM pending WHERE round = ?", (round_id,))


def round_ids(db: Db) -> list[int]:
    return [round_id for (round_id,) in db.execute("SELECT round FROM pending")]


def due(db: Db, now: float) -> list[int]:
    return [round_id for (round_id,) in db.execute("SELECT round FROM pending WHERE deadline <= ?", (now,))]


def running_until(db: Db, moment: float) -> list[tuple[int, RoundKind, float]]:
    sql = """
        SELECT round, kind, deadline FROM pending CROSS JOIN rounds ON id = round
        WHERE deadline <= ? AND unseen IS NULL
    """
    return [(round_id, RoundKind(kind), deadline) for round_id, kind, deadline in db.execute(sql, (moment,))]


def in_state(db: Db, server: int, state: State) -> list[int]:
    sql = "SELECT round FROM pending CROSS JOIN rounds ON id = round WHERE server = ? AND state = ?"
    return [round_id for (round_id,) in db.execute(sql, (server, state.value))]
