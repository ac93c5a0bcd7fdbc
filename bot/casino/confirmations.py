"""Asking twice before what cannot be undone."""

from typing import NamedTuple

from bot.casino.house import Desk, Visit
from bot.casino.refusals import AlreadyDone, Expired
from bot.store import receipts

LASTS_SECONDS = 15 * 60


class Ticket(NamedTuple):
    """Rides in the confirming button. It names the question, so two presses count as one answer."""

    question: int
    expires: int


def issue(desk: Desk, visit: Visit) -> Ticket:
    return Ticket(visit.interaction, int(desk.now) + LASTS_SECONDS)


def redeem(desk: Desk, ticket: Ticket) -> None:
    check(desk, ticket)
    receipts.add(desk.db, ticket.question, 0, desk.now)


def check(desk: Desk, ticket: Ticket) -> None:
    if receipts.find(desk.db, ticket.question) is not None:
        raise AlreadyDone
    if desk.now > ticket.expires:
        raise Expired


def cancel(desk: Desk, _: Visit, ticket: Ticket) -> None:
    """Spend the ticket on nothing, so that "cancelled" is never said of something that was done."""
    if desk.now <= ticket.expires:
        redeem(desk, ticket)
