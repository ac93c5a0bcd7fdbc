"""Acting only once: on an interaction that Discord repeats, and on the answer to a confirmation."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

from bot.casino.transaction import Transaction
from bot.model.refusals import AlreadyDone, Expired
from bot.model.request import Request
from bot.store import ledger, meta

T = TypeVar("T")

LASTS_SECONDS = 15 * 60


def once(tx: Transaction, request: Request, act: Callable[[], int | None]) -> int:
    """Do `act` unless this interaction has been acted on. Either way, return the number that it gave."""
    return once_with(tx, request, lambda: act() or 0, int, int)


def once_with(
    tx: Transaction,
    request: Request,
    act: Callable[[], T],
    to_receipt: Callable[[T], int],
    from_receipt: Callable[[int], T],
) -> T:
    """As `once`, for a result that a number can stand for."""
    if (receipt := meta.receipt(tx.db, request.interaction)) is not None:
        return from_receipt(receipt)
    result = act()
    meta.add_receipt(tx.db, request.interaction, to_receipt(result), request.at)
    return result


class Ticket(NamedTuple):
    """Rides in the confirming button. It names the question, so two presses count as one answer."""

    question: int
    expires: int


def issue(tx: Transaction, request: Request) -> Ticket:
    return Ticket(request.interaction, int(request.at) + LASTS_SECONDS)


def redeem(tx: Transaction, request: Request, ticket: Ticket) -> None:
    check(tx, request, ticket)
    meta.add_receipt(tx.db, ticket.question, 0, request.at)


def check(tx: Transaction, request: Request, ticket: Ticket) -> None:
    if meta.receipt(tx.db, ticket.question) is not None:
        raise AlreadyDone
    if request.at > ticket.expires:
        raise Expired


def cancel(tx: Transaction, request: Request, ticket: Ticket) -> None:
    """Spend the ticket on nothing, so that "cancelled" is never said of something that was done."""
    if request.at <= ticket.expires:
        redeem(tx, request, ticket)


def keep_reason(tx: Transaction, request: Request, reason: str) -> None:
    """Until the question that this request asks is confirmed, as a button's id has no room for it."""
    memo = ledger.add_memo(tx.db, request.server, request.actor, reason=reason)
    ledger.keep_reason(tx.db, memo, request.interaction, request.at)
