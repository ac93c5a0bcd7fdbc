"""Whom the drill pays. Promises and payments both go by this, so that they agree."""

from enum import Enum, auto

from bot.casino.play.game import open_game
from bot.casino.transaction import Transaction
from bot.engine.chips import Chips
from bot.model.refusals import DRILL_PAYMENTS
from bot.model.request import DAY
from bot.model.topics import Topic
from bot.store import drills, restrictions, tournaments, wallets
from bot.store.drills import Drill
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


def pays(tx: Transaction, wallet: Wallet, least_bet: Chips, now: float) -> bool:
    """It costs a player who has chips no query."""
    if wallet.balance >= least_bet or wallet.user is None:
        return False
    server = wallets.server_of(tx.db, wallet.id)
    if not out_of_chips(tx, server, wallet, least_bet):
        return False
    return unpaid(tx, server, wallet.user, drills.find(tx.db, wallet.id), now) is None


def out_of_chips(tx: Transaction, server: int, wallet: Wallet, least_bet: Chips) -> bool:
    """Stakes and a buy-in count as chips."""
    if (held := wallet.balance) >= least_bet:
        return False
    if game := open_game(tx, wallet):
        held += sum(
            game.staked(seat) for seat, each in enumerate(game.players) if each.wallet.id == wallet.id
        )
    return held + (tournaments.buy_in_of(tx.db, server, wallet.id) or 0) < least_bet


def unpaid(tx: Transaction, server: int, user: int, drill: Drill | None, now: float) -> Unpaid | None:
    restriction, day = restrictions.find(tx.db, server, user), int(now // DAY)
    if now < restriction.break_until:
        return Unpaid.ON_BREAK
    if restriction.barred_at(now):
        return Unpaid.BARRED
    # Deleting one's data also deletes the count of the day's payments.
    if restriction.deleted_on(day):
        return Unpaid.JUST_BACK
    return Unpaid.DAY_LIMIT if drill and payments_on(day, drill) >= DRILL_PAYMENTS else None


def payments_on(day: int, drill: Drill) -> int:
    # A press from before midnight can arrive after one from the new day, and must not restart the count.
    return drill.paid_times if day <= drill.paid_day else 0
