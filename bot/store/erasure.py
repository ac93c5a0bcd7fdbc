"""Removing a person, or a whole server. The ledger cannot be cut, so every amount stays, naming nobody."""

from bot.store import log_posts
from bot.store.connection import Db

ERASED_SERVER = 0
"""Holds the amounts of every server that has been forgotten, as the audit needs them."""

_TABLES_OF_A_WALLET = (
    "stats",
    "seasons",
    "drills",
    "drilled",
    "puzzle_answers",
    "memberships",
)
"""Curves, habits and drill sets go with them."""


def of_wallets(which: str) -> tuple[str, ...]:
    """SQL that leaves nothing of these wallets but their amounts."""
    wallets = f"(SELECT id FROM wallets WHERE {which})"
    return (
        *(f"DELETE FROM {table} WHERE wallet IN {wallets}" for table in _TABLES_OF_A_WALLET),
        f"UPDATE entrants SET next_bet = NULL, next_seed = NULL WHERE wallet IN {wallets}",
        f"""
        UPDATE wallets SET user = NULL, name = NULL, secret = NULL, resealed = 0, daily_day = 0,
                           coaching = 0, in_words = 0, language = NULL,
                           plays_privately = 0, tips_off = 0, unseen_round = NULL,
                           told = '', told_in = NULL, had_note = 0
        WHERE {which}
        """,
    )


_OWN = "server = :server AND user = :user"
_OWN_SEATS = f"wallet IN (SELECT id FROM wallets WHERE {_OWN})"
_PERSON = (
    f"DELETE FROM rounds WHERE kind = 'solo' AND id IN (SELECT round FROM seats WHERE {_OWN_SEATS})",
    f"UPDATE seats SET ungraded = 0 WHERE {_OWN_SEATS} AND ungraded",
    "UPDATE memos SET actor = NULL WHERE server = :server AND actor = :user",
    "UPDATE memos SET subject = NULL, reason = NULL WHERE server = :server AND subject = :user",
    # A reason on someone else's row may mention them.
    "UPDATE memos INDEXED BY memos_with_reasons SET reason = NULL"
    " WHERE server = :server AND reason NOT NULL AND instr(reason, :user)",
    "DELETE FROM challenges WHERE server = :server AND :user IN (maker, rival)",
    *of_wallets(_OWN),
)
_SERVER = (
    "DELETE FROM rounds WHERE server = :server",
    *of_wallets("server = :server"),
    "DELETE FROM challenges WHERE server = :server",
    *(
        f"DELETE FROM {table} WHERE server = :server"
        for table in ("puzzles", "calendars", "series", "crowns")
    ),
    "DELETE FROM timers WHERE work IN ('morning', 'series') AND subject = :server",
    "DELETE FROM replacements WHERE server = :server",
    "DELETE FROM servers WHERE id = :server",
    "UPDATE memos SET actor = NULL, subject = NULL, reason = NULL WHERE server = :server",
    f"UPDATE memos SET server = {ERASED_SERVER} WHERE server = :server",
    # The audit checks buy-ins and prizes against these.
    f"""
    UPDATE tournaments SET server = {ERASED_SERVER}, channel = 0, message = NULL, round = NULL, announced = 1
    WHERE server = :server
    """,
    f"UPDATE wallets SET server = {ERASED_SERVER} WHERE server = :server",
)


def erase_person(db: Db, server: int, user: int) -> None:
    """They must have no open seat."""
    for step in _PERSON:
        db.execute(step, {"server": server, "user": user})


def erase_server(db: Db, server: int, now: float) -> None:
    """It must have no open round or tournament. Breaks stay until they end, since nothing shortens one."""
    db.execute("DELETE FROM restrictions WHERE server = ? AND break_until <= ?", (server, now))
    db.execute(
        "UPDATE restrictions SET server = NULL, barred = 0, barred_until = NULL, departed_until = 0"
        " WHERE server = ?",
        (server,),
    )
    log_posts.forget_server(db, server)
    for step in _SERVER:
        db.execute(step, {"server": server})
