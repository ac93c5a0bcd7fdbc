"""Many balances at once: exported, compared or replaced.

`targets` is the JSON text `{"user": hundredths}`. SQLite does the work a set at a time, without the GIL,
so a large import does not hold up the event loop.
"""

from collections.abc import Iterator
from typing import NamedTuple

from bot.engine.chips import Chips
from bot.store.connection import Db
from bot.store.ledger import Kind
from bot.store.wallets import MEMBERS

CSV_HEADER = "server,user,chips\n"
_SPLIT = 10**9

_LINE = """
    printf('%d,%d,%d%s', server, user, chips / 100, rtrim(printf('.%02d', chips % 100), '.0')) || char(10)
"""
_TARGETS = "(SELECT CAST(key AS INTEGER) AS user, value AS target FROM json_each(:targets)) AS targets"
_TARGETED = "wallets.server = :server AND tournament = 0 AND wallets.user = targets.user"
TARGETED_WALLETS = f"{_TARGETS} CROSS JOIN wallets ON {_TARGETED}"
_PRESENT = f"""(
    SELECT :server AS server, targets.user, wallets.id, coalesce(balance, :starting) AS chips
    FROM {_TARGETS} LEFT JOIN wallets ON {_TARGETED}
)"""


class Present(NamedTuple):
    """What the wallets to be replaced hold now. New ones hold nothing, as in the ledger."""

    wallets: int
    new: int
    total: Chips


def csv_lines(db: Db, server: int | None = None) -> Iterator[str]:
    yield CSV_HEADER
    which = "?1 IS NULL" if server is None else "server = ?1"
    linked = f"SELECT server, user, balance AS chips FROM wallets WHERE {MEMBERS} AND {which}"
    for (line,) in db.execute(f"SELECT {_LINE} FROM ({linked}) ORDER BY server, user", (server,)):
        yield line


def total_of(column: str) -> str:
    """SQL for a sum in two halves, since a plain SUM fails past 64 bits. `joined` puts them together."""
    return f"coalesce(sum({column} / {_SPLIT}), 0), coalesce(sum({column} % {_SPLIT}), 0)"


def joined(high: int, low: int) -> Chips:
    return high * _SPLIT + low


def everyone_at(db: Db, server: int, chips: Chips) -> str:
    sql = f"SELECT json_group_object(CAST(user AS TEXT), ?) FROM wallets WHERE server = ? AND {MEMBERS}"
    return str(db.execute(sql, (chips, server)).fetchone()[0])


def present(db: Db, server: int, targets: str) -> Present:
    count, known, high, low = db.execute(
        f"SELECT count(*), count(id), {total_of('chips')} FROM {_PRESENT}",
        {"server": server, "targets": targets, "starting": 0},
    ).fetchone()
    return Present(count, count - known, joined(high, low))


def present_csv(db: Db, server: int, targets: str, starting: Chips) -> bytes:
    (csv,) = db.execute(
        f"SELECT CAST(:header || coalesce(group_concat({_LINE}, ''), '') AS BLOB) FROM {_PRESENT}",
        {"server": server, "targets": targets, "starting": starting, "header": CSV_HEADER},
    ).fetchone()
    return bytes(csv)


def make_wallets(db: Db, server: int, targets: str) -> None:
    db.execute(
        f"INSERT INTO wallets (server, user) SELECT :server, user FROM {_TARGETS} ORDER BY user"
        " ON CONFLICT DO NOTHING",
        {"server": server, "targets": targets},
    )


def replace(db: Db, server: int, targets: str, kind: Kind, memo: int, now: float) -> None:
    """Bring each wallet to its target by a ledger row like any other."""
    db.execute(
        f"""
        INSERT INTO ledger (wallet, amount, kind, at, memo)
        SELECT wallets.id, target - balance, :kind, :at, :memo
        FROM {TARGETED_WALLETS} WHERE target != balance ORDER BY wallets.id
        """,
        {"server": server, "targets": targets, "kind": kind.value, "memo": memo, "at": int(now)},
    )


def moved_by(db: Db, memo: int) -> Chips:
    """How many chips a replacement made, or if negative removed."""
    return joined(*db.execute(f"SELECT {total_of('amount')} FROM ledger WHERE memo = ?", (memo,)).fetchone())
