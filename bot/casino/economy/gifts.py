"""Giving chips to another member."""

from typing import NamedTuple

from bot.casino.economy.bank import wallet_of
from bot.casino.transaction import Transaction
from bot.engine.chips import CHIP, MAX_BALANCE, Chips
from bot.model import refusals
from bot.model.amounts import read_amount, whole
from bot.model.request import Person, Request
from bot.store import ledger, meta
from bot.store.ledger import Kind
from bot.store.wallets import Wallet


class Gift(NamedTuple):
    giver: Person
    receiver: Person
    amount: Chips
    public: bool


def give(tx: Transaction, request: Request, to: Person, typed: str) -> Gift:
    settings = tx.settings(request.server)
    if (amount := meta.receipt(tx.db, request.interaction)) is None:
        if not settings.gifts:
            raise refusals.GiftsOff
        if to.user == request.person.user:
            raise refusals.GiftToSelf
        giver, receiver = wallet_of(tx, request.server, request.person), member_wallet(tx, request, to)
        amount = read_credit(typed, giver.balance, receiver, funds=giver.balance)
        memo = ledger.add_memo(tx.db, request.server, request.person.user, to.user)
        ledger.move(tx.db, giver, -amount, Kind.GIFT, tx.now, memo=memo)
        ledger.move(tx.db, receiver, amount, Kind.GIFT, tx.now, memo=memo)
        meta.add_receipt(tx.db, request.interaction, amount, tx.now)
    return Gift(request.person, to, amount, request.may_play_here(settings))


def member_wallet(tx: Transaction, request: Request, member: Person) -> Wallet:
    if member.bot:
        raise refusals.IsABot
    return wallet_of(tx, request.server, member, in_person=False)


def read_credit(typed: str, share_of: Chips, receiver: Wallet, funds: Chips | None = None) -> Chips:
    """An amount to add to a wallet, out of `funds` unless the house pays."""
    room = whole(max(MAX_BALANCE - receiver.balance, 0))
    amount = read_amount(typed, share_of, room)
    if funds is not None and (amount > funds or funds < CHIP):
        raise refusals.Unaffordable(funds, whole(funds))
    if amount > room or not room:
        raise refusals.PastBalanceLimit(room)
    if not amount:
        raise refusals.NotPositive
    return amount
