"""The clock and the message of each round that is waiting for a player or for its last edit."""

import json
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from bot.model.request import Posting
from bot.store import timers, wallets
from bot.store.connection import Db
from bot.store.rounds import State
from bot.store.timers import Work
from bot.store.wallets import Wallet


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
        f"SELECT due, unseen, choices_due, {', '.join(Posting._fields)}"
        " FROM pending LEFT JOIN timers ON work = 'turn' AND subject = round WHERE round = ?",
        (round_id,),
    ).fetchone()
    return Pending(row[0], row[1], row[2], Posting._make(row[3:])) if row else None


def add(db: Db, round_id: int, deadline: float, unseen: int, posting: Posting) -> None:
    db.execute(
        "INSERT OR REPLACE INTO pending (round, unseen, channel, message, token, token_at, private,"
        " follow_up, expected)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?, (SELECT expected FROM pending WHERE round = ?1))",
        (round_id, unseen, *posting),
    )
    timers.put(db, Work.TURN, round_id, deadline)


def set_clock(db: Db, round_id: int, deadline: float | None, unseen: int | None = None) -> None:
    db.execute("UPDATE pending SET unseen = ? WHERE round = ?", (unseen, round_id))
    timers.put(db, Work.TURN, round_id, deadline)


def set_choices_due(db: Db, round_id: int, moment: float | None) -> None:
    db.execute("UPDATE pending SET choices_due = ? WHERE round = ?", (moment, round_id))


def expected(db: Db, round_id: int) -> list[Wallet]:
    """Those whom a table keeps a seat for, unless they have deleted their data."""
    sql = f"""
        SELECT {wallets.COLUMNS} FROM pending CROSS JOIN json_each(expected) AS each
        CROSS JOIN wallets ON wallets.id = each.value WHERE round = ? AND user NOT NULL
    """
    return list(map(Wallet._make, db.execute(sql, (round_id,))))


def set_expected(db: Db, round_id: int, people: Iterable[Wallet]) -> None:
    ids = list(dict.fromkeys(wallet.id for wallet in people))
    db.execute("UPDATE pending SET expected = ? WHERE round = ?", (json.dumps(ids), round_id))


def start_clocks(db: Db, shown: Mapping[int, Shown], now: float) -> None:
    """A round that has moved on since it was shown goes on waiting."""
    for round_id, each in shown.items():
        deadline = now + each.seconds
        if db.execute(
            "UPDATE pending SET unseen = NULL, choices_due = coalesce(choices_due, ?)"
            " WHERE round = ? AND unseen = ?",
            (deadline if each.choosing else None, round_id, each.progress),
        ).rowcount:
            timers.put(db, Work.TURN, round_id, deadline)


def update_postings(db: Db, postings: Mapping[int, Posting]) -> None:
    db.executemany(
        "UPDATE pending SET channel = ?, message = ?, token = ?, token_at = ?, private = ?, follow_up = ?"
        " WHERE round = ?",
        [(*posting, round_id) for round_id, posting in postings.items()],
    )


def remove(db: Db, round_id: int) -> None:
    db.execute("DELETE FROM pending WHERE round = ?", (round_id,))
    timers.put(db, Work.TURN, round_id, None)


def round_ids(db: Db) -> list[int]:
    return [round_id for (round_id,) in db.execute("SELECT round FROM pending")]


def closing(db: Db, moment: float) -> list[tuple[int, float]]:
    """Each round in a public message whose running clock ends by then, with the time that it ends."""
    sql = """
        SELECT round, due FROM timers CROSS JOIN pending ON work = 'turn' AND round = subject
        WHERE due <= ?1 AND unseen IS NULL AND NOT private
        UNION SELECT round, choices_due FROM pending WHERE choices_due <= ?1
    """
    return db.execute(sql, (moment,)).fetchall()


def shown_in(db: Db, message: int) -> list[int]:
    return [round_id for (round_id,) in db.execute("SELECT round FROM pending WHERE message = ?", (message,))]


def tables_in(db: Db, channel: int) -> list[int]:
    """The open ones, newest first."""
    sql = """
        SELECT round FROM pending CROSS JOIN rounds ON id = round
        WHERE channel = ? AND kind = 'table' AND state IN ('lobby', 'open') ORDER BY round DESC
    """
    return [round_id for (round_id,) in db.execute(sql, (channel,))]


def in_state(db: Db, server: int, state: State) -> list[int]:
    sql = "SELECT round FROM pending CROSS JOIN rounds ON id = round WHERE server = ? AND state = ?"
    return [round_id for (round_id,) in db.execute(sql, (server, state.value))]
