"""The drill pays a player who is out of chips, so that they have a way back to the table."""

from enum import Enum, auto
from typing import NamedTuple

from bot.casino.economy.stakes import at_stake
from bot.casino.transaction import Transaction
from bot.engine.chips import Chips
from bot.model.refusals import DRILL_ANSWERS, DRILL_PAYMENTS, Daily
from bot.model.request import Request
from bot.store import drills, ledger, restrictions, wallets
from bot.store.drills import Drill, Topic
from bot.store.wallets import Wallet

PAYING_TOPIC = Topic.EVERYTHING
"""In a narrower one, a few answers learnt by heart would earn as much."""


class Unpaid(Enum):
    """Why a player who is out of chips earns nothing."""

    ON_BREAK = auto()
    BARRED = auto()
    JUST_BACK = auto()
    DAY_LIMIT = auto()
    OTHER_TOPIC = auto()


class Offer(NamedTuple):
    pay: Chips
    unpaid: Unpaid | None
    next_day: int
    """When the day's payments start again."""


def pays(tx: Transaction, wallet: Wallet, least_bet: Chips, now: float) -> bool:
    """It costs a player who has chips no query."""
    if wallet.balance >= least_bet or wallet.user is None:
        return False
    server = wallets.server_of(tx.db, wallet.id)
    if not out_of_chips(tx, server, wallet, least_bet):
        return False
    return _why_unpaid(tx, server, wallet.user, drills.find(tx.db, wallet.id), now) is None


def out_of_chips(tx: Transaction, server: int, wallet: Wallet, least_bet: Chips) -> bool:
    """Stakes and a buy-in count as chips."""
    return wallet.balance < least_bet and wallet.balance + at_stake(tx, server, wallet) < least_bet


def _why_unpaid(tx: Transaction, server: int, user: int, drill: Drill | None, now: float) -> Unpaid | None:
    restriction, zone = restrictions.find(tx.db, server, user), tx.zone(server)
    day = zone.day_at(now)
    if now < restriction.break_until:
        return Unpaid.ON_BREAK
    if restriction.barred_at(now):
        return Unpaid.BARRED
    # Deleting one's data also deletes the count of the day's payments.
    if restriction.deleted_since(zone.moment(day)):
        return Unpaid.JUST_BACK
    return Unpaid.DAY_LIMIT if drill and payments_on(day, drill) >= DRILL_PAYMENTS else None


def payments_on(day: int, drill: Drill) -> int:
    # A press from before midnight can arrive after one from the new day, and must not restart the count.
    return drill.paid_times if day <= drill.paid_day else 0


def offer(tx: Transaction, request: Request, wallet: Wallet, drill: Drill) -> Offer | None:
    """None for a player who has chips, and where there is no daily."""
    settings = tx.settings(request.server)
    pay = Daily(settings.daily_chips, None).drill_pay
    if not (pay and out_of_chips(tx, request.server, wallet, settings.min_bet)):
        return None
    unpaid = _why_unpaid(tx, request.server, request.person.user, drill, request.at)
    if unpaid is None and drill.topic is not PAYING_TOPIC:
        unpaid = Unpaid.OTHER_TOPIC
    return Offer(pay, unpaid, settings.zone.moment(tx.today(request) + 1))


def would_pay(tx: Transaction, request: Request) -> bool:
    """Whether the topic that pays would pay this player now."""
    wallet, settings = tx.wallet(request), tx.settings(request.server)
    if wallet is None or not Daily(settings.daily_chips, None).drill_pay:
        return False
    return pays(tx, wallet, settings.min_bet, request.at)


def earn(tx: Transaction, request: Request, wallet: Wallet, drill: Drill, pay: Chips) -> tuple[Drill, Chips]:
    """Count a right answer. Returns the drill to store, and what was paid."""
    if drill.earned + 1 < DRILL_ANSWERS:
        return drill._replace(earned=drill.earned + 1), 0
    ledger.move(tx.db, wallet, pay, ledger.Kind.DRILL, tx.now)
    today = tx.today(request)
    day, times = max(drill.paid_day, today), payments_on(today, drill) + 1
    return drill._replace(earned=0, paid_day=day, paid_times=times), pay
