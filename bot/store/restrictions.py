"""Breaks, bars and recent deletions, kept under a keyed hash so that they outlast the person's data."""

import hmac
from collections.abc import Iterable
from typing import NamedTuple

from bot.model.request import DAY
from bot.store import memberships, meta
from bot.store.connection import Db
from bot.store.wallets import MEMBERS

REMEMBERED_DAYS = 30
"""How long a deletion is remembered."""


class Restriction(NamedTuple):
    break_until: int = 0
    barred: bool = False
    departed_until: int = 0
    """Set when the person deletes their data; 0 if they never have."""
    barred_until: int | None = None
    """None for a bar with no end."""

    @property
    def bar_ends_at(self) -> int:
        return (self.barred_until or memberships.NO_END) if self.barred else 0

    def barred_at(self, now: float) -> bool:
        return now < self.bar_ends_at

    def deleted_since(self, moment: float) -> bool:
        return moment <= self.departed_until - REMEMBERED_DAYS * DAY

    def in_force(self, now: float) -> bool:
        return now < max(self.bar_ends_at, self.break_until, self.departed_until)


class HashedRestriction(NamedTuple):
    key: bytes
    server: int | None
    restriction: Restriction


_COLUMNS = ", ".join(Restriction._fields)


def find(db: Db, server: int, user: int) -> Restriction:
    row = db.execute(
        f"SELECT {_COLUMNS} FROM restrictions WHERE key = ?", (_key(db, server, user),)
    ).fetchone()
    return Restriction._make(row) if row else Restriction()


def save(db: Db, server: int, user: int, restriction: Restriction) -> None:
    save_hashed(db, HashedRestriction(_key(db, server, user), server, restriction))


def save_hashed(db: Db, hashed: HashedRestriction) -> None:
    db.execute(
        f"INSERT OR REPLACE INTO restrictions (key, server, {_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?)",
        (hashed.key, hashed.server, *hashed.restriction),
    )


def all_hashed(db: Db) -> list[HashedRestriction]:
    rows = db.execute(f"SELECT key, server, {_COLUMNS} FROM restrictions")
    return [HashedRestriction(key, server, Restriction._make(rest)) for key, server, *rest in rows]


def count_bars(db: Db, server: int, now: float) -> int:
    sql = "SELECT count(*) FROM restrictions WHERE server = ? AND barred AND ifnull(barred_until > ?, 1)"
    return int(db.execute(sql, (server, now)).fetchone()[0])


def forget_lapsed(db: Db, now: float) -> None:
    db.execute("UPDATE restrictions SET barred = 0, barred_until = NULL WHERE barred_until <= ?", (now,))
    # A deletion keeps its person unranked until its month has ended, which in some zone it may not have.
    db.execute(
        f"""
        DELETE FROM restrictions WHERE NOT barred AND max(break_until, departed_until) <= ?1
        AND strftime('%Y-%m', departed_until, 'unixepoch', '-{REMEMBERED_DAYS} days', '+14 hours')
          < strftime('%Y-%m', ?1, 'unixepoch', '-12 hours')
        """,
        (now,),
    )


def copy_bars(db: Db, after_wallet: int) -> None:
    """Take barred people's new wallets off the boards. A hash names nobody, so each wallet is tried."""
    rows = db.execute(f"SELECT key, {_COLUMNS} FROM restrictions WHERE barred")
    if not (ends := {key: Restriction._make(rest).bar_ends_at for key, *rest in rows}):
        return
    secret = meta.get(db, "restriction_key")
    owners = db.execute(f"SELECT server, user FROM wallets WHERE id > ? AND {MEMBERS}", (after_wallet,))
    for server, user in owners:
        if ends_at := ends.get(keyed_hash(secret, server, user)):
            memberships.copy_bar(db, server, user, ends_at)


def departed(db: Db, server: int, users: Iterable[int], now: float) -> list[int]:
    """Those of these users whose deletion of their data is still remembered."""
    sql = f"SELECT key, {_COLUMNS} FROM restrictions WHERE departed_until"
    keys = {key for key, *rest in db.execute(sql) if Restriction._make(rest).in_force(now)}
    secret = meta.get(db, "restriction_key")
    return [user for user in users if keyed_hash(secret, server, user) in keys] if keys else []


def _key(db: Db, server: int, user: int) -> bytes:
    return keyed_hash(meta.get(db, "restriction_key"), server, user)


def keyed_hash(secret: bytes, server: int, user: int) -> bytes:
    return hmac.digest(secret, b"%d:%d" % (server, user), "sha256")
