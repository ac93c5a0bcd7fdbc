"""Comparing a restored backup with the database that it replaces."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.store import meta
from bot.store.connection import Db
from bot.store.wallets import MEMBERS

_ERASED = """
    SELECT id, server FROM wallets WHERE user IS NULL AND tournament = 0 AND NOT (
        balance = 0 AND EXISTS (SELECT 1 FROM ledger WHERE wallet = wallets.id AND kind = 'undo')
        AND NOT EXISTS (
            SELECT 1 FROM ledger WHERE wallet = wallets.id AND kind NOT IN ('import', 'reset', 'undo')
        )
    )
"""
"""A wallet that an import made, and its undoing removed, was not deleted by its owner."""
_FIRST_ROW = "SELECT id, at, kind, amount FROM ledger WHERE wallet = ? ORDER BY id LIMIT 1"


class Erased(NamedTuple):
    server: int
    user: int | None
    """None for the whole server."""


def same_installation(db: Db, other: Db) -> bool:
    return bool(meta.get(db, "restriction_key") == meta.get(other, "restriction_key"))


def people(db: Db) -> set[tuple[int, int]]:
    """The server and the user of everyone who has a wallet, or on whom a moderator has acted."""
    sql = f"""
        SELECT server, user FROM wallets WHERE {MEMBERS}
        UNION SELECT server, subject FROM memos WHERE subject NOT NULL
    """
    return set(db.execute(sql))


def erased_since(backup: Db, later: Db) -> Iterator[Erased]:
    """An erased wallet keeps its id and its ledger, however long ago that was.

    After an earlier restore, one id may stand for two people. The first row of the ledger tells them apart.
    """
    erased = dict(later.execute(_ERASED))
    for wallet, server, user in backup.execute(f"SELECT id, server, user FROM wallets WHERE {MEMBERS}"):
        if wallet in erased:
            first = backup.execute(_FIRST_ROW, (wallet,)).fetchone()
            if first and first == later.execute(_FIRST_ROW, (wallet,)).fetchone():
                yield Erased(server, user if erased[wallet] == server else None)


def first_chips_at(db: Db, wallet: int) -> int:
    """0 if it has never had any."""
    first = db.execute(_FIRST_ROW, (wallet,)).fetchone()
    return int(first[1]) if first else 0
