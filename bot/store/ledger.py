"""The append-only record of every movement of chips. A trigger applies each row to its wallet."""

from collections.abc import Iterator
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
    BUY_IN = "buy_in"
    BUY_IN_BACK = "buy_in_back"
    PRIZE = "prize"
    HOUSE_PRIZE = "house_prize"
    """Made in a pool, as it is paid out."""
    STACK = "stack"
    """Tournament chips that are handed out or taken away."""


class Entry(NamedTuple):
    amount: Chips
    kind: Kind
    at: int
    round: int | None
    actor: int | None
    actor_name: str | None
    subject: int | None
    subject_name: str | None
    reason: str | None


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


def memos_about(db: Db, server: int, user: int) -> Iterator[Memo]:
    """Those that moved no chips, newest first: bars, lifted bars, and their own presses in a tournament."""
    sql = """
        SELECT actor, reason FROM memos WHERE server = ? AND subject = ?
        AND NOT EXISTS (SELECT 1 FROM ledger WHERE memo = memos.id) ORDER BY id DESC
    """
    return map(Memo._make, db.execute(sql, (server, user)))


def entries(db: Db, wallet: int, limit: int = -1, offset: int = 0) -> Iterator[Entry]:
    """A wallet's movements, newest first."""
    rows = db.execute(
        """
        SELECT amount, kind, at, round, actor, actors.name, subject, subjects.name, reason
        FROM ledger
        LEFT JOIN memos ON memos.id = memo
        LEFT JOIN wallets AS actors
            ON (actors.server, actors.tournament, actors.user) = (memos.server, 0, actor)
        LEFT JOIN wallets AS subjects
            ON (subjects.server, subjects.tournament, subjects.user) = (memos.server, 0, subject)
        WHERE ledger.id IN (SELECT id FROM ledger WHERE wallet = ? ORDER BY id DESC LIMIT ? OFFSET ?)
        ORDER BY ledger.id DESC
        """,
        (wallet, limit, offset),
    )
    return (Entry(amount, Kind(kind), *rest) for amount, kind, *rest in rows)
