"""Shutting oneself out of betting."""

from enum import StrEnum

from bot.casino import receipts
from bot.casino.contests import duels, entry
from bot.casino.play import tables
from bot.casino.receipts import Ticket
from bot.casino.transaction import Transaction
from bot.model.request import DAY, Request
from bot.store import restrictions


class Length(StrEnum):
    DAY = "day"
    WEEK = "week"
    MONTH = "month"
    YEAR = "year"

    @property
    def seconds(self) -> int:
        return _DAYS[self] * DAY


_DAYS = {Length.DAY: 1, Length.WEEK: 7, Length.MONTH: 30, Length.YEAR: 365}


def ask(tx: Transaction, request: Request, length: Length) -> tuple[Ticket, int]:
    """A ticket to confirm with, and when the break would end."""
    return receipts.issue(tx, request), _end(tx, request, length)


def start(tx: Transaction, request: Request, ticket: Ticket, length: Length) -> int:
    receipts.redeem(tx, request, ticket)
    user, until = request.person.user, _end(tx, request, length)
    restrictions.save(
        tx.db,
        request.server,
        user,
        restrictions.find(tx.db, request.server, user)._replace(break_until=until),
    )
    entry.drop_out(tx, request.server, user)
    duels.forfeit(tx, request.server, user)
    tables.unseat_from_lobbies(tx, request.server, {user})
    return until


def _end(tx: Transaction, request: Request, length: Length) -> int:
    """A shorter break never cuts into a longer one."""
    running = tx.restriction(request).break_until
    return max(running, int(request.at) + length.seconds)
