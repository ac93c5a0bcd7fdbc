"""Breaks, bars and recent deletions, kept under a keyed hash of the person."""

import hmac
from collections.abc import Iterable
from typing import NamedTuple

from bot.model.request import DAY
from bot.store import meta
from bot.store.connection import Db

REMEMBERED_DAYS = 30
"""How long a deletion is remembered."""


class Restriction(NamedTuple):
    break_until: int = 0
    barred: bool = False
    departed_until: int = 0
    """Set when the person deletes their data; 0 if they never have."""

    def deleted_on(self, day: int) -> bool:
        """Whether they deleted their data on this day, or since."""
        return day <= self.departed_until // DAY - REMEMBERED_DAYS

    def in_force(self, now: float) -> bool:
        return bool(self.barred) or now < max(self.break_until, self.departed_until)


def find(db: Db, server: int, user: int) -> Restriction:
    row = db.execute(
        "SELECT break_until, barred, departed_until FROM restrictions WHERE key = ?",
        (_key(db, server, user),),
    ).fetchone()
    return Restriction._make(row) if row else Restriction()


def save(db: Db, server: int, user: int, restriction: Restriction) -> None:
    db.execute(
        "INSERT OR REPLACE INTO restrictions (key, server, break_until, barred, departed_until)"
        " VALUES (?, ?, ?, ?, ?)",
        (_key(db, server, user), server, *restriction),
    )


def forget_lapsed(db: Db, now: float) -> None:
    db.execute("DELETE FROM restrictions WHERE NOT barred AND max(break_until, departed_until) <= ?", (now,))


def departed(db: Db, server: int, users: Iterable[int], now: float) -> list[int]:
    """Those of these users whose deletion of their data is still remembered."""
    sql = "SELECT key, break_until, barred, departed_until FROM restrictions WHERE departed_until"
    keys = {key for key, *rest in db.execute(sql) if Restriction._make(rest).in_force(now)}
    secret = meta.get(db, "restriction_key")
    return [user for user in users if _hash(secret, server, user) in keys] if keys else []


def _key(db: Db, server: int, user: int) -> bytes:
    return _hash(meta.get(db, "restriction_key"), server, user)


def _hash(secret: bytes, server: int, user: int) -> bytes:
    return hmac.digest(secret, b"%d:%d" % (server, user), "sha256")
