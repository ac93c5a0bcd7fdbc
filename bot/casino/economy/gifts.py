"""Giving chips to another member."""

from typing import NamedTuple

from bot.casino.economy.bank import open_wallet, refuse_if_barred, wallet_of
from bot.casino.receipts import once
from bot.casino.transaction import Transaction
from bot.engine.chips import CHIP, MAX_BALANCE, Chips
from bot.model import refusals
from bot.model.amounts import read_amount, whole
from bot.model.request import Person, Request
from bot.store import ledger
from bot.store.ledger import Kind
from bot.store.wallets import Wallet


class Gift(NamedTuple):
    giver: Person
    receiver: Person
    amount: Chips
    public: bool


def give(tx: Transaction, request: Request, to: Person, typed: str) -> Gift:
    settings = tx.settings(request.server)

    def hand_over() -> Chips:
        if not settings.gifts:
            raise refusals.GiftsOff
        refuse_if_barred(request, tx.restriction(request))
        request.require_settled_in(settings)
        if to.user == request.person.user:
            raise refusals.GiftToSelf
        giver, receiver = wallet_of(tx, request), member_wallet(tx, request, to)
        amount = read_credit(request, typed, giver.balance, receiver, funds=giver.balance)
        memo = ledger.add_memo(tx.db, request.server, request.person.user, to.user)
        ledger.move(tx.db, giver, -amount, Kind.GIFT, tx.now, memo=memo)
        ledger.move(tx.db, receiver, amount, Kind.GIFT, tx.now, memo=memo)
        return amount

    return Gift(request.person, to, once(tx, request, hand_over), request.may_play_here(settings))


def member_wallet(tx: Transaction, request: Request, member: Person) -> Wallet:
    if member.bot:
        raise refusals.IsABot
    return open_wallet(tx, request, member)


def read_credit(
    request: Request, typed: str, share_of: Chips, receiver: Wallet, funds: Chips | None = None
) -> Chips:
    """An amount to add to a wallet, out of `funds` unless the house pays."""
    room = whole(max(MAX_BALANCE - receiver.balance, 0))
    amount = read_amount(typed, share_of, room, request.writer)
    if funds is not None and (amount > funds or funds < CHIP):
        raise refusals.Unaffordable(funds, whole(funds))
    if amount > room or not room:
        raise refusals.PastBalanceLimit(room)
    if not amount:
        raise refusals.NotPositive
    return amount
