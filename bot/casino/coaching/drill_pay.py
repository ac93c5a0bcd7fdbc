"""Earning a way back to the table, for a player who is out of chips."""

from typing import NamedTuple

from bot.casino.economy import bank, drill_terms
from bot.casino.economy.drill_terms import Unpaid
from bot.casino.transaction import Transaction
from bot.engine.chips import Chips
from bot.model.refusals import DRILL_ANSWERS, Daily
from bot.model.request import DAY, Request
from bot.store import ledger, wallets
from bot.store.drills import Drill
from bot.store.wallets import Scope


class Offer(NamedTuple):
    pay: Chips
    unpaid: Unpaid | None
    next_day: int
    """When the day's payments start again."""


def offer(tx: Transaction, request: Request, drill: Drill) -> Offer | None:
    """None for a player who has chips, and where there is no daily."""
    wallet, settings = bank.wallet_of(tx, request), tx.settings(request.server)
    pay = Daily(settings.daily_chips, None).drill_pay
    if not (pay and drill_terms.out_of_chips(tx, request.server, wallet, settings.min_bet)):
        return None
    unpaid = drill_terms.unpaid(tx, request.server, request.person.user, drill, request.at)
    if unpaid is None and drill.topic is not drill_terms.PAYING_TOPIC:
        unpaid = Unpaid.OTHER_TOPIC
    return Offer(pay, unpaid, (request.day + 1) * DAY)


def would_pay(tx: Transaction, request: Request) -> bool:
    """Whether the topic that pays would pay this player now."""
    wallet, settings = (
        wallets.find(tx.db, Scope(request.server), request.person.user),
        tx.settings(request.server),
    )
    if wallet is None or not Daily(settings.daily_chips, None).drill_pay:
        return False
    return drill_terms.pays(tx, wallet, settings.min_bet, request.at)


def earn(tx: Transaction, request: Request, drill: Drill, pay: Chips) -> tuple[Drill, Chips]:
    """Count a right answer. Returns the drill to store, and what was paid."""
    if drill.earned + 1 < DRILL_ANSWERS:
        return drill._replace(earned=drill.earned + 1), 0
    ledger.move(tx.db, bank.wallet_of(tx, request), pay, ledger.Kind.DRILL, tx.now)
    day, times = max(drill.paid_day, request.day), drill_terms.payments_on(request.day, drill) + 1
    return drill._replace(earned=0, paid_day=day, paid_times=times), pay
