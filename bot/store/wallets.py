"""One wallet for each person in each scope. Balances change only through the ledger."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.engine.chips import Chips
from bot.store.connection import Db


class Scope(NamedTuple):
    """Where chips count: in a server, or only in one of its tournaments."""

    server: int
    tournament: int = 0


class Wallet(NamedTuple):
    id: int
    user: int | None
    name: str | None
    balance: Chips
    daily_day: int
    coaching: bool
    in_words: bool
    secret: bytes | None
    resealed: bool = False
    """Whether a restart has replaced their secret, and they have not been shown its commitment since."""
    plays_privately: bool = False
    tips_off: bool = False
    """With neither this nor `coaching`, they get tips under private hands alone."""
    unseen_round: int | None = None
    """Their last private hand, until an answer to them has shown how it ended."""
    told: str = ""
    """The features that their results have mentioned, in order and with spaces between."""
    told_in: int | None = None
    """The round whose result mentions the last of those."""
    had_note: bool = False
    """Whether they have had the one note on a gross mistake."""


COLUMNS = ", ".join(f"wallets.{field}" for field in Wallet._fields)
MEMBERS = "tournament = 0 AND user NOT NULL"
"""SQL for the wallets that are exported, ranked and reset. Tournament stacks are not among them."""
_FIND = f"SELECT {COLUMNS} FROM wallets WHERE server = ? AND tournament = ? AND user = ?"


def find(db: Db, scope: Scope, user: int) -> Wallet | None:
    row = db.execute(_FIND, (*scope, user)).fetchone()
    return Wallet._make(row) if row else None


def by_id(db: Db, wallet: int) -> Wallet:
    return Wallet._make(db.execute(f"SELECT {COLUMNS} FROM wallets WHERE id = ?", (wallet,)).fetchone())


def server_of(db: Db, wallet: int) -> int:
    return int(db.execute("SELECT server FROM wallets WHERE id = ?", (wallet,)).fetchone()[0])


def create(db: Db, scope: Scope, user: int | None) -> Wallet:
    sql = f"INSERT INTO wallets (server, tournament, user) VALUES (?, ?, ?) RETURNING {COLUMNS}"
    return Wallet._make(db.execute(sql, (*scope, user)).fetchone())


def save(db: Db, wallet: Wallet) -> Wallet:
    """Store the name, the daily, the choices and the secret."""
    db.execute(
        "UPDATE wallets SET name = ?, daily_day = ?, coaching = ?, in_words = ?, secret = ?, resealed = ?,"
        " plays_privately = ?, tips_off = ? WHERE id = ?",
        (
            wallet.name,
            wallet.daily_day,
            wallet.coaching,
            wallet.in_words,
            wallet.secret,
            wallet.resealed,
            wallet.plays_privately,
            wallet.tips_off,
            wallet.id,
        ),
    )
    return wallet


def save_told(db: Db, wallet: Wallet) -> Wallet:
    db.execute(
        "UPDATE wallets SET told = ?, told_in = ? WHERE id = ?", (wallet.told, wallet.told_in, wallet.id)
    )
    return wallet


def save_had_note(db: Db, wallet: int) -> None:
    db.execute("UPDATE wallets SET had_note = 1 WHERE id = ?", (wallet,))


def save_unseen_round(db: Db, wallet: int, round_id: int | None) -> None:
    db.execute("UPDATE wallets SET unseen_round = ? WHERE id = ?", (round_id, wallet))


def chosen_language(db: Db, server: int, user: int) -> str | None:
    sql = "SELECT language FROM wallets WHERE server = ? AND tournament = 0 AND user = ?"
    row = db.execute(sql, (server, user)).fetchone()
    return row[0] if row else None


def save_language(db: Db, wallet: int, language: str | None) -> None:
    db.execute("UPDATE wallets SET language = ? WHERE id = ?", (language, wallet))


def last_id(db: Db) -> int:
    return int(db.execute("SELECT coalesce(max(id), 0) FROM wallets").fetchone()[0])


def users_after(db: Db, wallet: int) -> Iterator[int]:
    """The owners of the wallets that were made after this one."""
    yield from (user for (user,) in db.execute("SELECT user FROM wallets WHERE id > ?", (wallet,)))


def spend_daily(db: Db, scope: Scope, user: int, day: int) -> None:
    sql = "UPDATE wallets SET daily_day = ? WHERE server = ? AND tournament = ? AND user = ?"
    db.execute(sql, (day, *scope, user))


def drop_secrets(db: Db) -> None:
    """Each player gets a fresh secret when they next come by."""
    db.execute("UPDATE wallets SET secret = NULL, resealed = 1 WHERE secret IS NOT NULL")
