"""The deadline and the message of each round that is waiting for a player or for its last edit."""

from collections.abc import Mapping
from typing import NamedTuple

from bot.model.request import Posting
from bot.store.connection import Db


class Pending(NamedTuple):
    deadline: float | None
    posting: Posting


def find(db: Db, round_id: int) -> Pending | None:
    row = db.execute(
        "SELECT deadline, channel, message, token, token_at FROM pending WHERE round = ?", (round_id,)
    ).fetchone()
    return Pending(row[0], Posting._make(row[1:])) if row else None


def save(db: Db, round_id: int, deadline: float | None, posting: Posting) -> None:
    db.execute(
        "INSERT OR REPLACE INTO pending (round, deadline, channel, message, token, token_at)"
        " VALUES (?, ?, ?, ?, ?, ?)",
        (round_id, deadline, *posting),
    )


def set_deadline(db: Db, round_id: int, deadline: float | None) -> None:
    db.execute("UPDATE pending SET deadline = ? WHERE round = ?", (deadline, round_id))


def update_postings(db: Db, postings: Mapping[int, Posting]) -> None:
    """Take each posting unless a newer one is stored."""
    db.executemany(
        "UPDATE pending SET channel = ?1, message = ?2, token = ?3, token_at = ?4"
        " WHERE round = ?5 AND token_at <= ?4",
        [(*posting, round_id) for round_id, posting in postings.items()],
    )


def remove(db: Db, round_id: int) -> None:
    db.execute("DELETE FROM pending WHERE round = ?", (round_id,))


def round_ids(db: Db) -> list[int]:
    return [round_id for (round_id,) in db.execute("SELECT round FROM pending")]


def due(db: Db, now: float) -> list[int]:
    return [round_id for (round_id,) in db.execute("SELECT round FROM pending WHERE deadline <= ?", (now,))]


def lobbies(db: Db, server: int) -> list[int]:
    sql = "SELECT round FROM pending CROSS JOIN rounds ON id = round WHERE server = ? AND state = 'lobby'"
    return [round_id for (round_id,) in db.execute(sql, (server,))]
