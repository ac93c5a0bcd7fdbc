"""What imports and resets have replaced, for as long as they can be undone. It names wallets, not people."""

import json
from typing import NamedTuple

from bot.engine.chips import Chips
from bot.store import bulk, erasure
from bot.store.connection import Db

KEPT_DAYS = 7

_WALLETS = """
    replacements CROSS JOIN json_each(balances) CROSS JOIN wallets ON wallets.id = CAST(key AS INTEGER)
    WHERE replacements.id = :id AND user NOT NULL
"""
# A wallet gets a secret when its owner first uses it, or is first given chips.
_NEVER_USED = "value IS NULL AND secret IS NULL AND NOT resealed"


class Before(NamedTuple):
    """Those who have deleted their data since are left out."""

    at: int
    member: int | None
    """Whose it was, if it was one member's reset."""
    targets: str
    total: Chips
    never_used: int
    """How many of the wallets are there only because of it. They held nothing."""


def add(db: Db, number: int, server: int, targets: str, last_wallet: int, alone: bool, now: float) -> None:
    """Once the wallets after `last_wallet` are made, and before any balance is set."""
    db.execute(
        f"""
        INSERT INTO replacements (id, server, at, alone, balances)
        SELECT :id, :server, :at, :alone,
               json_group_object(CAST(id AS TEXT), iif(id > :last, NULL, balance))
        FROM {bulk.TARGETED_WALLETS}
        """,
        {"id": number, "server": server, "at": int(now), "alone": alone}
        | {"targets": targets, "last": last_wallet},
    )


def before(db: Db, number: int, server: int, starting: Chips) -> Before | None:
    """A wallet that it made, and that has been used since, would have had the starting chips."""
    values = {"id": number, "server": server, "starting": starting}
    found = db.execute("SELECT at, alone FROM replacements WHERE id = :id AND server = :server", values)
    if (row := found.fetchone()) is None:
        return None
    at, alone = row
    user, targets, high, low, never_used = db.execute(
        f"""
        SELECT max(user), json_group_object(CAST(user AS TEXT), chips), {bulk.total_of("chips")}, sum(unused)
        FROM (
            SELECT user, {_NEVER_USED} AS unused, iif({_NEVER_USED}, 0, coalesce(value, :starting)) AS chips
            FROM {_WALLETS}
        )
        """,
        values,
    ).fetchone()
    return Before(at, user if alone else None, targets, bulk.joined(high, low), never_used) if user else None


def with_file(db: Db, server: int, targets: str, starting: Chips) -> int | None:
    """The newest whose file of old balances these targets are."""
    sql = f"SELECT CAST(user AS TEXT), coalesce(value, :starting) FROM {_WALLETS}"
    kept = db.execute("SELECT id FROM replacements WHERE server = ? ORDER BY at DESC", (server,)).fetchall()
    for (number,) in kept:
        if dict(db.execute(sql, {"id": number, "starting": starting})) == json.loads(targets):
            return int(number)
    return None


def undone(db: Db, number: int) -> None:
    """The wallets that were never used lose their owners, who then start like any newcomer."""
    for step in erasure.of_wallets(f"id IN (SELECT wallets.id FROM {_WALLETS} AND {_NEVER_USED})"):
        db.execute(step, {"id": number})
    db.execute("DELETE FROM replacements WHERE id = ?", (number,))


def forget(db: Db, made_before: float) -> None:
    db.execute("DELETE FROM replacements WHERE at < ?", (made_before,))
