"""Earning a way back to the table, for a player who is out of chips."""

from enum import Enum, auto
from typing import NamedTuple

from bot.casino.contests.entry import buy_in_of
from bot.casino.economy import bank
from bot.casino.economy.privacy import REMEMBERED_DAYS
from bot.casino.play.admission import check_restrictions
from bot.casino.transaction import Transaction
from bot.engine.chips import Chips
from bot.model.refusals import DRILL_ANSWERS, DRILL_PAYMENTS, Barred, OnBreak
from bot.model.request import DAY, Request
from bot.store import ledger, restrictions
from bot.store.drills import Drill


class Unpaid(Enum):
    """Why a player who is out of chips earns nothing."""

    ON_BREAK = auto()
    BARRED = auto()
    JUST_BACK = auto()
    DAY_LIMIT = auto()


class Offer(NamedTuple):
    pay: Chips
    unpaid: Unpaid | None
    next_day: int
    """When the day's payments start again."""


def offer(tx: Transaction, request: Request, drill: Drill) -> Offer | None:
    """None for a player who has chips, and where there is no daily."""
    held = bank.balance(tx, request)
    buy_in = buy_in_of(tx, request.server, request.person.user) or 0
    if held.chips + held.staked + buy_in >= held.least_bet or not held.daily.drill_pay:
        return None
    return Offer(held.daily.drill_pay, _unpaid(tx, request, drill), (request.day + 1) * DAY)


def earn(tx: Transaction, request: Request, drill: Drill, pay: Chips) -> tuple[Drill, Chips]:
    """Count a right answer. Returns the drill to store, and what was paid."""
    if drill.earned + 1 < DRILL_ANSWERS:
        return drill._replace(earned=drill.earned + 1), 0
    ledger.move(tx.db, bank.wallet_of(tx, request), pay, ledger.Kind.DRILL, tx.now)
    day, times = max(drill.paid_day, request.day), _paid_today(request, drill) + 1
    return drill._replace(earned=0, paid_day=day, paid_times=times), pay


def _unpaid(tx: Transaction, request: Request, drill: Drill) -> Unpaid | None:
    try:
        check_restrictions(tx, request)
    except OnBreak:
        return Unpaid.ON_BREAK
    except Barred:
        return Unpaid.BARRED
    # Deleting one's data also deletes the count of the day's payments.
    departed_until = restrictions.find(tx.db, request.server, request.person.user).departed_until
    if request.day <= departed_until // DAY - REMEMBERED_DAYS:
        return Unpaid.JUST_BACK
    return Unpaid.DAY_LIMIT if _paid_today(request, drill) >= DRILL_PAYMENTS else None


def _paid_today(request: Request, drill: Drill) -> int:
    # A press from before midnight can arrive after one from the new day, and must not restart the count.
    return drill.paid_times if request.day <= drill.paid_day else 0
