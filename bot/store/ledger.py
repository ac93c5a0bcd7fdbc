"""The append-only record of every movement of chips. A trigger applies each row to its wallet."""

from collections.abc import Collection, Iterator
from enum import StrEnum
from typing import NamedTuple

from bot.engine.chips import Chips
from bot.store import wallets
from bot.store.connection import Db
from bot.store.wallets import Wallet


class Kind(StrEnum):
    START = "start"
    DAILY = "daily"
    DRILL = "drill"
    BET = "bet"
    DOUBLE = "double"
    SPLIT = "split"
    INSURE = "insure"
    PAYOUT = "payout"
    REFUND = "refund"
    GIFT = "gift"
    GRANT = "grant"
    TAKE = "take"
    IMPORT = "import"
    RESET = "reset"
    UNDO = "undo"
    BUY_IN = "buy_in"
    BUY_IN_BACK = "buy_in_back"
    PRIZE = "prize"
    DUEL_STAKE = "duel_stake"
    DUEL_STAKE_BACK = "duel_stake_back"
    DUEL_WON = "duel_won"
    HOUSE_PRIZE = "house_prize"
    """Made in a pool, as it is paid out."""
    STACK = "stack"
    """Tournament chips that are handed out or taken away."""


REPLACING = frozenset({Kind.IMPORT, Kind.RESET, Kind.UNDO})
BY_PEOPLE = REPLACING | {Kind.GIFT, Kind.GRANT, Kind.TAKE, Kind.DUEL_WON}
"""The kinds by which people move each other's chips. Their rows have a memo."""
OF_ROUNDS = frozenset({Kind.BET, Kind.DOUBLE, Kind.SPLIT, Kind.INSURE, Kind.PAYOUT, Kind.REFUND})


class Entry(NamedTuple):
    amount: Chips
    kind: Kind
    at: int
    round: int | None
    actor: int | None
    subject: int | None
    reason: str | None


class Movement(NamedTuple):
    """An entry with its wallet's owner. It stands for all the rows that share its memo."""

    entry: Entry
    user: int | None
    rows: int


class Memo(NamedTuple):
    actor: int | None
    reason: str | None


def move(
    db: Db,
    wallet: Wallet,
    amount: Chips,
    kind: Kind,
    now: float,
    *,
    round: int | None = None,
    memo: int | None = None,
) -> Wallet:
    """Credit or debit a wallet, and return it with its new balance. An overdraft raises."""
    if amount:
        db.execute(
            "INSERT INTO ledger (wallet, amount, kind, at, round, memo) VALUES (?, ?, ?, ?, ?, ?)",
            (wallet.id, amount, kind.value, int(now), round, memo),
        )
    return wallet._replace(balance=wallet.balance + amount)


def transfer(db: Db, source: int, target: int, amount: Chips, kind: Kind, now: float) -> None:
    move(db, wallets.by_id(db, source), -amount, kind, now)
    move(db, wallets.by_id(db, target), amount, kind, now)


def reason_of(db: Db, memo: int) -> str | None:
    reason: str | None = db.execute("SELECT reason FROM memos WHERE id = ?", (memo,)).fetchone()[0]
    return reason


def add_memo(
    db: Db, server: int, actor: int | None, subject: int | None = None, reason: str | None = None
) -> int:
    sql = "INSERT INTO memos (server, actor, subject, reason) VALUES (?, ?, ?, ?) RETURNING id"
    return int(db.execute(sql, (server, actor, subject, reason)).fetchone()[0])


def keep_reason(db: Db, memo: int, question: int, now: float) -> None:
    db.execute("UPDATE memos SET question = ?, asked_at = ? WHERE id = ?", (question, int(now), memo))


def take_reason(db: Db, question: int) -> str | None:
    taken = db.execute("DELETE FROM memos WHERE question = ? RETURNING reason", (question,)).fetchall()
    return taken[0][0] if taken else None


def forget_reasons(db: Db, before: float) -> None:
    """Of questions that were never confirmed."""
    db.execute("DELETE FROM memos WHERE question NOT NULL AND asked_at < ?", (before,))


def mark_bar(db: Db, memo: int) -> None:
    db.execute("UPDATE memos SET bar = 1 WHERE id = ?", (memo,))


def last_bar(db: Db, server: int, user: int) -> Memo | None:
    sql = "SELECT actor, reason FROM memos WHERE server = ? AND subject = ? AND bar ORDER BY id DESC"
    row = db.execute(sql, (server, user)).fetchone()
    return Memo._make(row) if row else None


def ever_barred(db: Db, server: int) -> list[int]:
    """The latest first. Those who have deleted their data since are not among them."""
    sql = """
        SELECT subject FROM memos INDEXED BY memos_of_bars WHERE server = ? AND bar AND subject NOT NULL
        GROUP BY subject ORDER BY max(id) DESC
    """
    return [user for (user,) in db.execute(sql, (server,))]


_ENTRY = "amount, kind, at, round, actor, subject, reason"
_WITH_PEOPLE = "LEFT JOIN memos ON memos.id = memo"


def entries(
    db: Db, wallet: int, limit: int = -1, offset: int = 0, *, kinds: Collection[Kind] | None = None
) -> Iterator[Entry]:
    """A wallet's movements, newest first."""
    wanted = f"wallet = ? AND {_among(kinds)}" if kinds else "wallet = ?"
    rows = db.execute(
        f"""
        SELECT {_ENTRY} FROM ledger {_WITH_PEOPLE}
        WHERE ledger.id IN (SELECT id FROM ledger WHERE {wanted} ORDER BY id DESC LIMIT ? OFFSET ?)
        ORDER BY ledger.id DESC
        """,
        (wallet, limit, offset),
    )
    return (Entry(amount, Kind(kind), *rest) for amount, kind, *rest in rows)


def movements_by_people(
    db: Db, server: int, kinds: Collection[Kind], limit: int, offset: int
) -> list[Movement]:
    """One for each memo, newest first. Of a gift it is the row that credits the receiver."""
    chosen = f"""
        SELECT ledger.id FROM memos
        CROSS JOIN ledger ON ledger.id = (SELECT max(id) FROM ledger WHERE memo = memos.id)
        WHERE server = ? AND {_among(kinds)} ORDER BY memos.id DESC LIMIT ? OFFSET ?
    """
    return _movements(db, chosen, (server, limit, offset))


def movements(db: Db, server: int, kinds: Collection[Kind], limit: int, offset: int) -> list[Movement]:
    """Newest first. It reads every row of the server, as an index for this would slow each bet."""
    chosen = f"""
        SELECT ledger.id FROM wallets CROSS JOIN ledger ON wallet = wallets.id
        WHERE server = ? AND {wallets.MEMBERS} AND {_among(kinds)} ORDER BY ledger.id DESC LIMIT ? OFFSET ?
    """
    return _movements(db, chosen, (server, limit, offset))


def _movements(db: Db, chosen: str, values: tuple[int, ...]) -> list[Movement]:
    rows = db.execute(
        f"""
        SELECT owners.user, (SELECT count(*) FROM ledger WHERE memo = memos.id), {_ENTRY}
        FROM ledger CROSS JOIN wallets AS owners ON owners.id = wallet {_WITH_PEOPLE}
        WHERE ledger.id IN ({chosen}) ORDER BY ledger.id DESC
        """,
        values,
    )
    return [
        Movement(Entry(amount, Kind(kind), *rest), user, max(count, 1))
        for user, count, amount, kind, *rest in rows
    ]


def _among(kinds: Collection[Kind]) -> str:
    return f"kind IN ({', '.join(sorted(repr(kind.value) for kind in kinds))})"
