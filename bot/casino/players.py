"""A player's wallet, and the one guard on every way to start a round."""

from bot.casino import refusals
from bot.casino.amounts import read_amount, whole
from bot.casino.house import DAY, Desk, Person, Visit
from bot.casino.refusals import Daily
from bot.casino.settings import Settings
from bot.engine.chips import Chips
from bot.engine.shuffle import SECRET_BYTES, is_seed
from bot.store import holds, ledger, wallets
from bot.store.connection import keep
from bot.store.ledger import Kind
from bot.store.wallets import Wallet


def wallet_of(desk: Desk, server: int, person: Person, *, in_person: bool = True) -> Wallet:
    """A person's wallet, opened if they have none. Call it before a use case changes anything."""
    wallet = wallets.find(desk.db, server, person.user) or _open_wallet(desk, server, person, in_person)
    if wallet.name != person.name or wallet.secret is None:
        secret = wallet.secret or desk.house.entropy(SECRET_BYTES)
        wallet = wallets.save(desk.db, wallet._replace(name=person.name, secret=secret))
    return wallet


def _open_wallet(desk: Desk, server: int, person: Person, in_person: bool) -> Wallet:
    wallet = wallets.create(desk.db, server, person.user)
    hold = holds.find(desk.db, server, person.user)
    if not (hold.departed_until and hold.in_force(desk.now)):
        return ledger.move(desk.db, wallet, desk.settings(server).starting_chips, Kind.START, desk.now)
    # Back after deleting their data.
    wallet = wallets.save(desk.db, wallet._replace(name=person.name, daily_day=desk.today))
    if in_person:
        keep(desk.db)  # if a refusal undid this, every day would be their first
    return wallet


def daily_of(wallet: Wallet, settings: Settings, now: float) -> Daily:
    due_at = (wallet.daily_day + 1) * DAY
    return Daily(settings.daily_chips, due_at if now < due_at else None)


def admit(desk: Desk, visit: Visit, wallet: Wallet, settings: Settings, amount: str | Chips) -> Chips:
    """The bet, as typed or as repeated, if this player may place it here and now."""
    check_hold(desk, visit)
    if not visit.may_play_here(settings):
        raise refusals.WrongChannel(settings.channels)
    if wallet.balance < settings.min_bet:
        raise refusals.OutOfChips(wallet.balance, settings.min_bet, daily_of(wallet, settings, desk.now))
    bet = read_amount(amount, wallet.balance, settings.max_bet) if isinstance(amount, str) else amount
    if bet < settings.min_bet:
        raise refusals.UnderMinimum(settings.min_bet)
    if bet > settings.max_bet and wallet.balance >= settings.max_bet:
        raise refusals.OverMaximum(settings.max_bet)
    if bet > wallet.balance:
        raise refusals.Unaffordable(wallet.balance, whole(wallet.balance))
    return bet


def check_hold(desk: Desk, visit: Visit) -> None:
    hold = holds.find(desk.db, visit.server, visit.person.user)
    if desk.now < hold.break_until:
        raise refusals.OnBreak(hold.break_until)
    if hold.barred:
        raise refusals.Barred


def seed_for(visit: Visit, typed: str | None) -> str:
    if typed is None:
        return str(visit.interaction)
    if not is_seed(typed):
        raise refusals.BadSeed
    return typed
