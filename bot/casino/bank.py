"""A player's own dealings with their chips."""

from typing import NamedTuple

from bot.casino import refusals
from bot.casino.amounts import read_amount, whole
from bot.casino.game import load
from bot.casino.house import Desk, Person, Visit
from bot.casino.players import daily_of, wallet_of
from bot.casino.refusals import Daily
from bot.engine.chips import CHIP, MAX_BALANCE, Chips
from bot.store import ledger, receipts, rounds, wallets
from bot.store.ledger import Kind
from bot.store.wallets import Wallet


class Balance(NamedTuple):
    chips: Chips
    staked: Chips
    daily: Daily


class Gift(NamedTuple):
    giver: Person
    receiver: Person
    amount: Chips
    public: bool


def balance(desk: Desk, visit: Visit) -> Balance:
    return _balance(desk, visit, wallet_of(desk, visit.server, visit.person))


def claim_daily(desk: Desk, visit: Visit) -> Balance:
    wallet = wallet_of(desk, visit.server, visit.person)
    if receipts.find(desk.db, visit.interaction) is None:
        amount, due_at = daily_of(wallet, desk.settings(visit.server), desk.now)
        if not amount:
            raise refusals.DailyOff
        if due_at is not None:
            raise refusals.DailySpent(due_at)
        wallet = ledger.move(desk.db, wallet, amount, Kind.DAILY, desk.now)
        wallet = wallets.save(desk.db, wallet._replace(daily_day=desk.today))
        receipts.add(desk.db, visit.interaction, amount, desk.now)
    return _balance(desk, visit, wallet)


def give(desk: Desk, visit: Visit, to: Person, typed: str) -> Gift:
    settings = desk.settings(visit.server)
    if (amount := receipts.find(desk.db, visit.interaction)) is None:
        if not settings.gifts:
            raise refusals.GiftsOff
        if to.user == visit.person.user:
            raise refusals.GiftToSelf
        giver, receiver = wallet_of(desk, visit.server, visit.person), member_wallet(desk, visit, to)
        amount = read_credit(typed, giver.balance, receiver, funds=giver.balance)
        memo = ledger.add_memo(desk.db, visit.server, visit.person.user, to.user)
        ledger.move(desk.db, giver, -amount, Kind.GIFT, desk.now, memo=memo)
        ledger.move(desk.db, receiver, amount, Kind.GIFT, desk.now, memo=memo)
        receipts.add(desk.db, visit.interaction, amount, desk.now)
    return Gift(visit.person, to, amount, visit.may_play_here(settings))


def member_wallet(desk: Desk, visit: Visit, member: Person) -> Wallet:
    if member.bot:
        raise refusals.IsABot
    return wallet_of(desk, visit.server, member, in_person=False)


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


def _balance(desk: Desk, visit: Visit, wallet: Wallet) -> Balance:
    staked = 0
    if (round_id := rounds.open_round_of(desk.db, wallet.id)) is not None:
        game = load(desk, round_id)
        staked = sum(
            game.staked(seat) for seat, each in enumerate(game.players) if each.wallet.id == wallet.id
        )
    return Balance(wallet.balance, staked, daily_of(wallet, desk.settings(visit.server), desk.now))
