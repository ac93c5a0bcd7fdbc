"""The features that a player has been told of, each once."""

from enum import StrEnum

from bot.store.connection import Db


class Feature(StrEnum):
    TIPS = "tips"
    DAILY = "daily"
    REVIEW = "review"
    PUZZLE = "puzzle"
    DUELS = "duels"


def made(db: Db, wallet: int) -> dict[Feature, int]:
    """Each with the round that prompted it."""
    rows = db.execute("SELECT feature, round FROM introductions WHERE wallet = ?", (wallet,))
    return {Feature(feature): round_id for feature, round_id in rows}


def add(db: Db, wallet: int, feature: Feature, round_id: int) -> bool:
    """False if they had been told already."""
    sql = "INSERT INTO introductions (wallet, feature, round) VALUES (?, ?, ?) ON CONFLICT DO NOTHING"
    return db.execute(sql, (wallet, feature, round_id)).rowcount > 0
