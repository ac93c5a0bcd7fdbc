"""One prize for each of several members."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.casino import mod_log, receipts
from bot.casino.economy.gifts import member_wallet
from bot.casino.permissions import require_moderator
from bot.casino.receipts import Ticket
from bot.casino.transaction import Transaction
from bot.engine.chips import MAX_BALANCE, Chips
from bot.model import refusals
from bot.model.amounts import read_amount, whole
from bot.model.request import Person, Request
from bot.store import ledger
from bot.store.ledger import Kind
from bot.store.log_posts import Event

MOST_WINNERS = 25
"""All that Discord's menu will take."""


class Prize(NamedTuple):
    ticket: Ticket
    amount: Chips
    """For each winner."""
    reason: str | None
    winners: Sequence[Person] = ()


def offer(tx: Transaction, request: Request, typed: str, reason: str | None = None) -> Prize:
    require_moderator(tx, request)
    if not (amount := read_amount(typed, 0, 0, request.writer)):  # a share, such as half
        raise refusals.NotPositive
    if amount > MAX_BALANCE:
        raise refusals.PastBalanceLimit(MAX_BALANCE)
    return Prize(receipts.issue(tx, request), amount, reason)


def pay(tx: Transaction, request: Request, prize: Prize) -> None:
    """All of the winners, or none."""
    require_moderator(tx, request)
    receipts.redeem(tx, request, prize.ticket)
    paid = [member_wallet(tx, request, winner) for winner in prize.winners]
    for wallet in paid:
        if prize.amount > (room := whole(max(MAX_BALANCE - wallet.balance, 0))):
            raise refusals.PastBalanceLimit(room)
        memo = ledger.add_memo(tx.db, request.server, request.actor, wallet.user, prize.reason)
        ledger.move(tx.db, wallet, prize.amount, Kind.GRANT, tx.now, memo=memo)
    details = {"amount": prize.amount, "winners": [wallet.id for wallet in paid]}
    mod_log.record(tx, request, Event.PRIZE, details, prize.reason)
