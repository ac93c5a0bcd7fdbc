"""Who is left off the boards, and when Discord was last asked about them."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.store.connection import Db

NO_END = 2**62
HIDDEN = """
    SELECT wallet FROM memberships
    WHERE server = :server AND (has_left OR barred) AND (has_left OR barred > :now)
"""
"""SQL for the wallets that no board shows. `barred` is when a bar ends; its first test finds the index."""
_WALLET = "wallets.server = :server AND tournament = 0 AND user = :user"


class Membership(NamedTuple):
    has_left: bool = False
    checked_at: int = 0


def find(db: Db, wallet: int) -> Membership:
    row = db.execute("SELECT has_left, checked_at FROM memberships WHERE wallet = ?", (wallet,)).fetchone()
    return Membership(bool(row[0]), row[1]) if row else Membership()


def save(db: Db, server: int, user: int, membership: Membership) -> None:
    """Nothing is kept on someone who has no wallet."""
    db.execute(
        f"""
        INSERT INTO memberships (wallet, server, has_left, checked_at)
        SELECT id, server, :has_left, :checked_at FROM wallets WHERE {_WALLET}
        ON CONFLICT DO UPDATE SET has_left = :has_left, checked_at = :checked_at
        """,
        {"server": server, "user": user, **membership._asdict()},
    )


def copy_bar(db: Db, server: int, user: int, ends_at: int) -> None:
    """`ends_at` is 0 for someone who is not barred."""
    db.execute(
        f"""
        INSERT INTO memberships (wallet, server, barred)
        SELECT id, server, :ends_at FROM wallets WHERE {_WALLET}
        ON CONFLICT DO UPDATE SET barred = :ends_at
        """,
        {"server": server, "user": user, "ends_at": ends_at},
    )


def unchecked(db: Db, server: int, users: Iterable[int], since: float) -> list[int]:
    """Those of these users whom Discord has not been asked about since then."""
    sql = f"""
        SELECT 1 FROM wallets LEFT JOIN memberships ON wallet = id
        WHERE {_WALLET} AND coalesce(checked_at, 0) <= :since
    """
    place = {"server": server, "since": since}
    return [user for user in users if db.execute(sql, place | {"user": user}).fetchone()]


def unchecked_leavers(db: Db, server: int, since: float, limit: int) -> list[int]:
    """The longest unchecked come first."""
    sql = """
        SELECT user FROM memberships CROSS JOIN wallets ON id = wallet
        WHERE has_left AND checked_at <= ? AND memberships.server = ? AND user NOT NULL
        ORDER BY checked_at LIMIT ?
    """
    return [user for (user,) in db.execute(sql, (since, server, limit))]


def leavers(db: Db) -> set[tuple[int, int]]:
    """Each one's server and user."""
    sql = "SELECT wallets.server, user FROM memberships CROSS JOIN wallets ON id = wallet WHERE has_left"
    return set(db.execute(sql))


def barred(db: Db, server: int, now: float) -> list[int]:
    sql = f"SELECT user FROM wallets WHERE id IN ({HIDDEN} AND barred > :now)"
    return [user for (user,) in db.execute(sql, {"server": server, "now": now})]
