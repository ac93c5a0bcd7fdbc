"""The ways that storing an action goes wrong."""

from bot.store import database, ledger, wallets
from bot.store.connection import StorageError
from bot.store.ledger import Kind
from bot.store.wallets import Scope


class Fault(StorageError):
    """Made by the simulation. Any other error is the casino's own."""


class Crash(Exception):
    """Made by the simulation too, but no fault of the disk's."""


class Disk:
    """Stands in for `database.commit`."""

    def __init__(self):
        self._commit = database.commit
        self.mishaps = []
        """One for each commit to come; None lets it through."""
        self.commits = 0

    async def commit(self, db):
        mishap = self.mishaps.pop(0) if self.mishaps else None
        if mishap == "failed commit":
            raise Fault(mishap)
        if mishap == "transaction lost at the commit":
            await db.rollback()
        try:
            await self._commit(db)
        except StorageError as error:
            if mishap:
                raise Fault(mishap) from error
            raise
        self.commits += 1


def lose_transaction(tx):
    """What SQLite may do on a full disk: the work of everyone before in the batch is gone too."""
    tx.db.rollback()
    raise Fault("transaction lost in a batch")


def crash_half_way(tx, request):
    """A bug that raises after moving chips. Only its own work may be undone."""
    if wallet := wallets.find(tx.db, Scope(request.server), request.person.user):
        ledger.move(tx.db, wallet, 777, Kind.GRANT, tx.now)
    raise Crash("crash in a use case")


def explains(answer, use_case):
    """A lost transaction may fail anyone in its batch, but a crash only the use case that crashed."""
    return isinstance(answer, Fault) or (isinstance(answer, Crash) and use_case is crash_half_way)
