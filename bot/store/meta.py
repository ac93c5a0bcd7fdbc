"""Small facts kept by key: the installation's, each server's settings, and interactions' receipts."""

from typing import Any

from bot.store.connection import Db


def get(db: Db, key: str) -> Any:
    row = db.execute("SELECT value FROM meta WHERE key = ?", (key,)).fetchone()
    return row[0] if row else None


def put(db: Db, key: str, value: str | float) -> None:
    db.execute(
        "INSERT INTO meta (key, value) VALUES (?, ?) ON CONFLICT DO UPDATE SET value = excluded.value",
        (key, value),
    )


def server_settings(db: Db, server: int) -> str:
    row = db.execute("SELECT settings FROM servers WHERE id = ?", (server,)).fetchone()
    return str(row[0]) if row else "{}"


def save_server_settings(db: Db, server: int, as_json: str) -> None:
    db.execute(
        "INSERT INTO servers (id, settings) VALUES (?, ?)"
        " ON CONFLICT DO UPDATE SET settings = excluded.settings",
        (server, as_json),
    )


def receipt(db: Db, interaction: int) -> int | None:
    """The number that was stored when this interaction was acted on, if it has been."""
    row = db.execute("SELECT result FROM receipts WHERE id = ?", (interaction,)).fetchone()
    return int(row[0]) if row else None


def add_receipt(db: Db, interaction: int, result: int, now: float) -> None:
    db.execute("INSERT INTO receipts (id, result, at) VALUES (?, ?, ?)", (interaction, result, int(now)))


def last_receipt_at(db: Db) -> int:
    return int(db.execute("SELECT coalesce(max(at), 0) FROM receipts").fetchone()[0])


def forget_receipts(db: Db, moment: float) -> None:
    db.execute("DELETE FROM receipts WHERE at < ?", (moment,))
