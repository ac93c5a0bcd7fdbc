"""Servers that have removed the bot. They are only noted: deleting their data is the host's choice."""

from collections.abc import Set

from bot.casino.transaction import Transaction
from bot.model.request import DAY
from bot.store import servers

ABANDONED_DAYS = 30


def removed(tx: Transaction, server: int) -> None:
    if servers.is_known(tx.db, server):
        servers.mark_removed(tx.db, server, tx.now)


def returned(tx: Transaction, server: int) -> None:
    servers.mark_present(tx.db, server)


def catch_up(tx: Transaction, present: Set[int]) -> None:
    """Discord tells nothing of what happened while the bot was off, so a server's absence counts from now.

    One that added only the commands is always absent. Play there starts its count again.
    """
    for server in present:
        returned(tx, server)
    for server in servers.known(tx.db) - present - servers.removed_and_idle(tx.db).keys():
        servers.mark_removed(tx.db, server, tx.now)


def abandoned(tx: Transaction) -> dict[int, int]:
    """Each server that has long been without the bot and without play, and since when."""
    idle = servers.removed_and_idle(tx.db)
    return {server: since for server, since in idle.items() if since < tx.now - ABANDONED_DAYS * DAY}
