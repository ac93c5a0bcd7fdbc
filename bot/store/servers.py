"""What each server's moderators have set."""

from bot.store.connection import Db


def settings(db: Db, server: int) -> str:
    row = db.execute("SELECT settings FROM servers WHERE id = ?", (server,)).fetchone()
    return str(row[0]) if row else "{}"


def save_settings(db: Db, server: int, as_json: str) -> None:
    db.execute(
        "INSERT INTO servers VALUES (?, ?) ON CONFLICT DO UPDATE SET settings = excluded.settings",
        (server, as_json),
    )
