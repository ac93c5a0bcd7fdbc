"""Which servers the bot holds data on, and since when it has not been in them."""

from bot.model.request import DAY
from bot.store.connection import Db
from bot.store.erasure import ERASED_SERVER

_KNOWN = """
    SELECT id AS server FROM servers UNION ALL SELECT server FROM wallets UNION ALL SELECT server FROM memos
    UNION ALL SELECT server FROM puzzles UNION ALL SELECT server FROM restrictions
    UNION ALL SELECT server FROM calendars UNION ALL SELECT server FROM series
"""
# Only what a member does. The clock pays out hands and the host imports, whoever is there.
_PLAYED_SINCE = f"""EXISTS (
    SELECT 1 FROM wallets WHERE server = servers.id AND tournament = 0 AND (
        removed_at < (
            SELECT at FROM ledger
            WHERE wallet = wallets.id AND kind IN ('start', 'daily', 'drill', 'bet', 'gift', 'buy_in')
            ORDER BY ledger.id DESC LIMIT 1
        )
        OR removed_at < (SELECT max(day) * {DAY} FROM puzzle_answers WHERE wallet = wallets.id)
        OR removed_at < (SELECT max(at) FROM drill_sets WHERE wallet = wallets.id)
    )
)"""


def known(db: Db) -> set[int]:
    sql = f"SELECT DISTINCT server FROM ({_KNOWN}) WHERE server != {ERASED_SERVER}"
    return {server for (server,) in db.execute(sql)}


def is_known(db: Db, server: int) -> bool:
    sql = f"SELECT 1 FROM ({_KNOWN}) WHERE server = ?"
    return db.execute(sql, (server,)).fetchone() is not None


def mark_removed(db: Db, server: int, now: float) -> None:
    db.execute(
        "INSERT INTO servers (id, settings, removed_at) VALUES (?, '{}', ?)"
        " ON CONFLICT DO UPDATE SET removed_at = excluded.removed_at",
        (server, int(now)),
    )


def mark_present(db: Db, server: int) -> None:
    db.execute("UPDATE servers SET removed_at = NULL WHERE id = ? AND removed_at NOT NULL", (server,))


def removed_and_idle(db: Db) -> dict[int, int]:
    """When each was removed, oldest first. Those where somebody has played since are left out."""
    sql = (
        f"SELECT id, removed_at FROM servers WHERE removed_at NOT NULL AND NOT {_PLAYED_SINCE} ORDER BY 2, 1"
    )
    return dict(db.execute(sql))
