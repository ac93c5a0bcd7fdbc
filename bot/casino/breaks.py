"""Shutting oneself out of betting."""

from enum import StrEnum

from bot.casino import confirmations, tables
from bot.casino.confirmations import Ticket
from bot.casino.house import DAY, Desk, Visit
from bot.store import holds


class Length(StrEnum):
    DAY = "day"
    WEEK = "week"
    MONTH = "month"
    YEAR = "year"


_DAYS = {Length.DAY: 1, Length.WEEK: 7, Length.MONTH: 30, Length.YEAR: 365}


def ask(desk: Desk, visit: Visit, length: Length) -> tuple[Ticket, int]:
    """A ticket to confirm with, and when the break would end."""
    return confirmations.issue(desk, visit), _end(desk, visit, length)


def start(desk: Desk, visit: Visit, ticket: Ticket, length: Length) -> int:
    confirmations.redeem(desk, ticket)
    user, until = visit.person.user, _end(desk, visit, length)
    holds.save(
        desk.db, visit.server, user, holds.find(desk.db, visit.server, user)._replace(break_until=until)
    )
    tables.unseat_from_lobbies(desk, visit.server, {user})
    return until


def _end(desk: Desk, visit: Visit, length: Length) -> int:
    """A shorter break never cuts into a longer one."""
    running = holds.find(desk.db, visit.server, visit.person.user).break_until
    return max(running, int(desk.now) + _DAYS[length] * DAY)
