"""Interactions that have been acted on, each with one number to answer a repeat from."""

from bot.store.connection import Db


def find(db: Db, interaction: int) -> int | None:
    row = db.execute("SELECT result FROM receipts WHERE id = ?", (interaction,)).fetchone()
    return int(row[0]) if row else None


def add(db: Db, interaction: int, result: int, now: float) -> None:
    db.execute("INSERT INTO receipts VALUES (?, ?, ?)", (interaction, result, int(now)))


def forget_before(db: Db, moment: float) -> None:
    db.execute("DELETE FROM receipts WHERE at < ?", (moment,))
