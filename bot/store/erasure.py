"""Removing a person from one server while every amount stays."""

from bot.store.connection import Db

_STEPS = (
    """
    DELETE FROM rounds
    WHERE table_bet IS NULL AND id IN (SELECT round FROM seats WHERE wallet = :wallet)
    """,
    "UPDATE seats SET ungraded = 0 WHERE wallet = :wallet AND ungraded",
    "DELETE FROM stats WHERE wallet = :wallet",
    "DELETE FROM drills WHERE wallet = :wallet",
    "UPDATE memos SET actor = NULL WHERE server = :server AND actor = :user",
    "UPDATE memos SET subject = NULL, reason = NULL WHERE server = :server AND subject = :user",
    # A reason on someone else's row may mention them.
    "UPDATE memos SET reason = NULL WHERE server = :server AND instr(reason, :user)",
    """
    UPDATE wallets SET user = NULL, name = NULL, secret = NULL, coaching = 0, daily_day = 0
    WHERE id = :wallet
    """,
)


def erase(db: Db, server: int, user: int, wallet: int | None) -> None:
    for step in _STEPS:
        db.execute(step, {"server": server, "user": user, "wallet": wallet})
