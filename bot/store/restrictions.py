"""Breaks, bars and recent deletions, kept under a keyed hash of the person."""

import hmac
from typing import NamedTuple

from bot.store import meta
from bot.store.connection import Db


class Restriction(NamedTuple):
    break_until: int = 0
    barred: bool = False
    departed_until: int = 0
    """Set when the person deletes their data; 0 if they never have."""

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
        "INSERT OR REPLACE INTO restrictions (key, break_until, barred, departed_until) VALUES (?, ?, ?, ?)",
        (_key(db, server, user), *restriction),
    )


def forget_lapsed(db: Db, now: float) -> None:
    db.execute("DELETE FROM restrictions WHERE NOT barred AND max(break_until, departed_until) <= ?", (now,))


def _key(db: Db, server: int, user: int) -> bytes:
    return hmac.digest(meta.get(db, "restriction_key"), b"%d:%d" % (server, user), "sha256")
