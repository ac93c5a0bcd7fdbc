"""A player's wallet: opening it, its balance and the daily chips."""

from typing import NamedTuple

from bot.casino.play.game import load
from bot.casino.transaction import DAY, Transaction
from bot.engine.chips import Chips
from bot.engine.shuffle import SECRET_BYTES
from bot.model import refusals
from bot.model.refusals import Daily
from bot.model.request import Person, Request
from bot.model.settings import Settings
from bot.store import ledger, meta, restrictions, rounds, wallets
from bot.store.connection import keep
from bot.store.ledger import Kind
from bot.store.wallets import Wallet


class Balance(NamedTuple):
    chips: Chips
    staked: Chips
    daily: Daily


def wallet_of(tx: Transaction, server: int, person: Person, *, in_person: bool = True) -> Wallet:
    """A person's wallet, opened if they have none. Call it before a use case changes anything."""
    wallet = wallets.find(tx.db, server, person.user) or _open_wallet(tx, server, person, in_person)
    if wallet.name != person.name or wallet.secret is None:
        secret = wallet.secret or tx.house.entropy(SECRET_BYTES)
        wallet = wallets.save(tx.db, wallet._replace(name=person.name, secret=secret))
    return wallet


def _open_wallet(tx: Transaction, server: int, person: Person, in_person: bool) -> Wallet:
    wallet = wallets.create(tx.db, server, person.user)
    restriction = restrictions.find(tx.db, server, person.user)
    if not (restriction.departed_until and restriction.in_force(tx.now)):
        return ledger.move(tx.db, wallet, tx.settings(server).starting_chips, Kind.START, tx.now)
    # Back after deleting their data.
    wallet = wallets.save(tx.db, wallet._replace(name=person.name, daily_day=tx.today))
    if in_person:
        keep(tx.db)  # if a refusal undid this, every day would be their first
    return wallet


def daily_of(wallet: Wallet, settings: Settings, now: float) -> Daily:
    due_at = (wallet.daily_day + 1) * DAY
    return Daily(settings.daily_chips, due_at if now < due_at else None)


def balance(tx: Transaction, request: Request) -> Balance:
    return _balance(tx, request, wallet_of(tx, request.server, request.person))


def claim_daily(tx: Transaction, request: Request) -> Balance:
    wallet = wallet_of(tx, request.server, request.person)
    if meta.receipt(tx.db, request.interaction) is None:
        amount, due_at = daily_of(wallet, tx.settings(request.server), tx.now)
        if not amount:
            raise refusals.DailyOff
        if due_at is not None:
            raise refusals.DailySpent(due_at)
        wallet = ledger.move(tx.db, wallet, amount, Kind.DAILY, tx.now)
        wallet = wallets.save(tx.db, wallet._replace(daily_day=tx.today))
        meta.add_receipt(tx.db, request.interaction, amount, tx.now)
    return _balance(tx, request, wallet)


def _balance(tx: Transaction, request: Request, wallet: Wallet) -> Balance:
    staked = 0
    if (round_id := rounds.open_round_of(tx.db, wallet.id)) is not None:
        game = load(tx, round_id)
        staked = sum(
            game.staked(seat) for seat, each in enumerate(game.players) if each.wallet.id == wallet.id
        )
    return Balance(wallet.balance, staked, daily_of(wallet, tx.settings(request.server), tx.now))
