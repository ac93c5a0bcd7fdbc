"""Asking twice before what cannot be undone."""

from typing import NamedTuple

from bot.casino.transaction import Transaction
from bot.model.refusals import AlreadyDone, Expired
from bot.model.request import Request
from bot.store import meta

LASTS_SECONDS = 15 * 60


class Ticket(NamedTuple):
    """Rides in the confirming button. It names the question, so two presses count as one answer."""

    question: int
    expires: int


def issue(tx: Transaction, request: Request) -> Ticket:
    return Ticket(request.interaction, int(tx.now) + LASTS_SECONDS)


def redeem(tx: Transaction, ticket: Ticket) -> None:
    check(tx, ticket)
    meta.add_receipt(tx.db, ticket.question, 0, tx.now)


def check(tx: Transaction, ticket: Ticket) -> None:
    if meta.receipt(tx.db, ticket.question) is not None:
        raise AlreadyDone
    if tx.now > ticket.expires:
        raise Expired


def cancel(tx: Transaction, _: Request, ticket: Ticket) -> None:
    """Spend the ticket on nothing, so that "cancelled" is never said of something that was done."""
    if tx.now <= ticket.expires:
        redeem(tx, ticket)
