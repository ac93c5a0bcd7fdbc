"""What is still to be posted to log channels. People and reasons are in the memo, which is erasable."""

import json
from collections.abc import Mapping
from enum import StrEnum
from typing import Any, NamedTuple

from bot.store.connection import Db


class Event(StrEnum):
    SETTINGS = "settings"
    RULES = "rules"
    LOG_MOVED_HERE = "log_moved_here"
    CHANNELS = "channels"
    CHANNELS_DELETED = "channels_deleted"
    GRANT = "grant"
    PRIZE = "prize"
    TAKE = "take"
    BAR = "bar"
    LIFT = "lift"
    IMPORT = "import"
    HOST_IMPORT = "host_import"
    RESET = "reset"
    RESET_MEMBER = "reset_member"
    UNDO = "undo"
    TOURNAMENT = "tournament"
    NEXT_STAGE = "next_stage"
    CALL_OFF = "call_off"
    GIVEN_UP = "given_up"
    CALENDAR = "calendar"
    SERIES = "series"
    SERIES_STOPPED = "series_stopped"
    SERIES_PAUSED = "series_paused"
    SKIPPED = "skipped"
    MISSED = "missed"
    ROLE_FAILED = "role_failed"


class LogChannel(NamedTuple):
    server: int
    channel: int


class LogPost(NamedTuple):
    id: int
    memo: int
    at: int
    actor: int | None
    subject: int | None
    reason: str | None
    event: Event
    details: dict[str, Any]
    channel: int = 0


_POSTS = "log_posts CROSS JOIN memos ON memos.id = memo"
_CHANNEL = "json_extract(event, '$.channel')"
_FOR_CHANNEL = f"{_POSTS} WHERE server = :server AND {_CHANNEL} = :channel"


def add(db: Db, channel: int, memo: int, event: Event, details: Mapping[str, Any], now: float) -> None:
    stored = json.dumps({"channel": channel, "event": event, "details": details})
    db.execute("INSERT INTO log_posts (memo, event, at) VALUES (?, ?, ?)", (memo, stored, int(now)))


def servers(db: Db) -> list[int]:
    """Those that have posts waiting."""
    return [server for (server,) in db.execute(f"SELECT DISTINCT server FROM {_POSTS}")]


def oldest(db: Db, server: int) -> LogPost | None:
    sql = f"SELECT log_posts.id, memo, at, actor, subject, reason, event FROM {_POSTS} WHERE server = ?"
    if (row := db.execute(f"{sql} ORDER BY 1 LIMIT 1", (server,)).fetchone()) is None:
        return None
    stored = json.loads(row[-1])
    return LogPost._make((*row[:-1], Event(stored["event"]), stored["details"], stored["channel"]))


def count(db: Db, server: int, before: float) -> int:
    sql = f"SELECT count(*) FROM {_POSTS} WHERE server = ? AND at < ?"
    return int(db.execute(sql, (server, before)).fetchone()[0])


def any_by(db: Db, server: int, actor: int) -> bool:
    sql = f"SELECT 1 FROM {_POSTS} WHERE server = ? AND actor = ?"
    return db.execute(sql, (server, actor)).fetchone() is not None


def remove(db: Db, post: LogPost) -> None:
    _delete(db, "id = :id AND memo = :memo", {"id": post.id, "memo": post.memo})


def redirect(db: Db, log: LogChannel, to: int) -> None:
    db.execute(
        f"""
        UPDATE log_posts SET event = json_set(event, '$.channel', :to)
        WHERE id IN (SELECT log_posts.id FROM {_FOR_CHANNEL})
        """,
        log._asdict() | {"to": to},
    )


def discard(db: Db, log: LogChannel, before: float) -> int:
    """Returns how many were dropped."""
    old = f"id IN (SELECT log_posts.id FROM {_FOR_CHANNEL} AND at < :before)"
    return _delete(db, old, log._asdict() | {"before": before})


def _delete(db: Db, which: str, values: Mapping[str, float]) -> int:
    """A memo goes with its post, unless the ledger or a bar needs it."""
    memos = db.execute(f"DELETE FROM log_posts WHERE {which} RETURNING memo", values).fetchall()
    unused = "subject IS NULL AND NOT EXISTS (SELECT 1 FROM ledger WHERE memo = ?1)"
    db.executemany(f"DELETE FROM memos WHERE id = ?1 AND {unused}", memos)
    return len(memos)


def forget_server(db: Db, server: int) -> None:
    """Before its memos are deleted."""
    db.execute("DELETE FROM log_posts WHERE memo IN (SELECT id FROM memos WHERE server = ?)", (server,))
