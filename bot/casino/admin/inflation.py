"""Whether a server's chips are inflating."""

from collections import Counter
from enum import Enum
from itertools import accumulate
from operator import sub
from typing import NamedTuple

from bot.casino.permissions import require_moderator
from bot.casino.transaction import Transaction
from bot.engine.chips import Chips
from bot.model.request import DAY, Request
from bot.store import ledger, supply
from bot.store.ledger import Kind

DAYS = 28
RICHEST = 10


class ChipSource(Enum):
    """What makes or ends chips, with its kinds of ledger row. The other kinds only move them."""

    START = frozenset({Kind.START})
    DAILY = frozenset({Kind.DAILY})
    DRILL = frozenset({Kind.DRILL})
    GRANTS = frozenset({Kind.GRANT})
    TAKES = frozenset({Kind.TAKE})
    PRIZES = frozenset({Kind.HOUSE_PRIZE})
    REPLACEMENTS = ledger.REPLACING
    HOUSE = ledger.OF_ROUNDS


class Economy(NamedTuple):
    held: tuple[Chips, ...]
    """`DAYS` days ago, and every 24 hours from then until now."""
    in_play: Chips
    ownerless: Chips
    """Left by those who have deleted their data. Both of these are part of what is held."""
    sources: dict[ChipSource, Chips]
    """What each has added in that time, if anything."""
    players: int
    richest: Chips
    today: int


def economy(tx: Transaction, request: Request) -> Economy:
    require_moderator(tx, request)
    db, server = tx.db, request.server
    staked = supply.staked(db, server)
    # The ledger has taken the stakes of open rounds, but the house has not won them.
    by_day, by_kind = Counter({0: staked}), Counter({Kind.BET: staked})
    for days_ago, kind, amount in supply.flows(db, server, tx.now, DAYS):
        by_day[days_ago] += amount
        by_kind[kind] += amount
    in_play = staked + supply.in_pools(db, server)
    now = supply.in_wallets(db, server) + in_play
    backward = tuple(accumulate((by_day[days_ago] for days_ago in range(DAYS)), sub, initial=now))
    added = {source: sum(by_kind[kind] for kind in source.value) for source in ChipSource}
    return Economy(
        held=backward[::-1],
        in_play=in_play,
        ownerless=supply.ownerless(db, server),
        sources={source: amount for source, amount in added.items() if amount},
        players=supply.players_since(db, server, tx.now - DAYS * DAY),
        richest=supply.of_the_richest(db, server, RICHEST),
        today=tx.today(request),
    )
