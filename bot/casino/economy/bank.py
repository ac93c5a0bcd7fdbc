"""A player's wallet: opening it, its balance and the daily chips."""

from typing import NamedTuple

from bot.casino.economy import drill_pay
from bot.casino.game import open_game
from bot.casino.receipts import once
from bot.casino.transaction import Transaction
from bot.engine.chips import Chips
from bot.engine.shuffle import SECRET_BYTES
from bot.model import refusals
from bot.model.refusals import Daily
from bot.model.request import DAY, Person, Request
from bot.model.settings import Settings
from bot.store import ledger, memberships, restrictions, wallets
from bot.store.ledger import Kind
from bot.store.restrictions import Restriction
from bot.store.wallets import Scope, Wallet


class Balance(NamedTuple):
    chips: Chips
    staked: Chips
    daily: Daily
    least_bet: Chips
    barred: bool = False


def wallet_of(tx: Transaction, request: Request) -> Wallet:
    """The wallet of the person who is asking."""
    person = request.person
    found = wallets.find(tx.db, Scope(request.server), person.user)
    if found is None and _came_back(tx, request, person):
        # A new wallet has their daily spent. If refusals undid it, every day would be their first.
        tx.despite_refusal(lambda: open_wallet(tx, request, person))
    return _up_to_date(tx, found or _new_wallet(tx, request, person), person)


def open_wallet(tx: Transaction, request: Request, person: Person) -> Wallet:
    """Anyone's wallet, which is made if they have none."""
    found = wallets.find(tx.db, Scope(request.server), person.user)
    return _up_to_date(tx, found or _new_wallet(tx, request, person), person)


def _up_to_date(tx: Transaction, wallet: Wallet, person: Person) -> Wallet:
    if wallet.name == person.name and wallet.secret:
        return wallet
    secret = wallet.secret or tx.house.entropy(SECRET_BYTES)
    return wallets.save(tx.db, wallet._replace(name=person.name, secret=secret))


def _new_wallet(tx: Transaction, request: Request, person: Person) -> Wallet:
    wallet = wallets.create(tx.db, Scope(request.server), person.user)
    if ends_at := restrictions.find(tx.db, request.server, person.user).bar_ends_at:
        memberships.copy_bar(tx.db, request.server, person.user, ends_at)
    if _came_back(tx, request, person):
        return wallets.save(tx.db, wallet._replace(daily_day=tx.today(request)))
    return ledger.move(tx.db, wallet, tx.settings(request.server).starting_chips, Kind.START, tx.now)


def _came_back(tx: Transaction, request: Request, person: Person) -> bool:
    """Whether they deleted their data, and that is still remembered."""
    restriction = restrictions.find(tx.db, request.server, person.user)
    return bool(restriction.departed_until) and restriction.in_force(request.at)


def refuse_if_barred(request: Request, restriction: Restriction) -> None:
    if restriction.barred_at(request.at):
        raise refusals.BarredUntil(restriction.barred_until) if restriction.barred_until else refusals.Barred


def daily_of(tx: Transaction, wallet: Wallet, settings: Settings, now: float) -> Daily:
    drill_pays = drill_pay.pays(tx, wallet, settings.min_bet, now)
    due_at = settings.zone.moment(wallet.daily_day + 1)
    # No change of zone dates a claim further ahead, so that one was made while the host's clock was wrong.
    return Daily(settings.daily_chips, due_at if now < due_at <= now + 3 * DAY else None, drill_pays)


def balance(tx: Transaction, request: Request) -> Balance:
    wallet = wallet_of(tx, request)
    game = open_game(tx, wallet)
    staked = game.staked(game.own_seat(request)) if game else 0
    settings = tx.settings(request.server)
    barred = tx.restriction(request).barred_at(request.at)
    return Balance(
        wallet.balance, staked, daily_of(tx, wallet, settings, request.at), settings.min_bet, barred
    )


def claim_daily(tx: Transaction, request: Request) -> Balance:
    def pay() -> Chips:
        refuse_if_barred(request, tx.restriction(request))
        wallet = wallet_of(tx, request)
        amount, due_at, _ = daily_of(tx, wallet, tx.settings(request.server), request.at)
        if not amount:
            raise refusals.DailyOff
        if due_at is not None:
            raise refusals.DailySpent(due_at)
        ledger.move(tx.db, wallet, amount, Kind.DAILY, tx.now)
        wallets.save(tx.db, wallet._replace(daily_day=tx.today(request)))
        return amount

    once(tx, request, pay)
    return balance(tx, request)
