"""The ledger as moderators read it: one member's, or the whole server's."""

from collections.abc import Collection, Sequence
from enum import StrEnum
from functools import partial
from typing import NamedTuple

from bot.casino.admin import bars
from bot.casino.admin.bars import Bar
from bot.casino.permissions import require_moderator
from bot.casino.transaction import Transaction
from bot.model.pages import Page, read_page
from bot.model.request import Request
from bot.store import ledger, partners, wallets
from bot.store.ledger import Entry, Kind, Movement
from bot.store.partners import Partner
from bot.store.wallets import Scope, Wallet

PAGE = 8


class Filter(StrEnum):
    GIFT = "gift"
    GRANT = "grant"
    TAKE = "take"
    IMPORT = "import"
    RESET = "reset"
    START = "start"
    DAILY = "daily"
    DRILL = "drill"
    ROUND = "round"
    TOURNAMENT = "tournament"
    DUEL = "duel"

    @property
    def kinds(self) -> frozenset[Kind]:
        return frozenset(_GROUPS.get(self) or [Kind(self)])


_GROUPS: dict[Filter, Collection[Kind]] = {
    Filter.IMPORT: (Kind.IMPORT, Kind.UNDO),
    Filter.RESET: (Kind.RESET, Kind.UNDO),
    Filter.ROUND: ledger.OF_ROUNDS,
    Filter.TOURNAMENT: (Kind.BUY_IN, Kind.BUY_IN_BACK, Kind.PRIZE),
    Filter.DUEL: (Kind.DUEL_STAKE, Kind.DUEL_STAKE_BACK, Kind.DUEL_WON),
}


class Statement(NamedTuple):
    user: int
    wallet: Wallet | None
    page: Page[Entry]
    only: Filter | None
    bar: Bar | None
    givers: Sequence[Partner] = ()
    receivers: Sequence[Partner] = ()


class ServerStatement(NamedTuple):
    page: Page[Movement]
    only: Filter | None


def of_member(
    tx: Transaction, request: Request, user: int, number: int = 0, only: Filter | None = None
) -> Statement:
    require_moderator(tx, request)
    db, server, bar = tx.db, request.server, bars.of_member(tx, request, user)
    if (wallet := wallets.find(db, Scope(server), user)) is None:
        return Statement(user, None, Page([], 0, False), only, bar)
    page = read_page(partial(ledger.entries, db, wallet.id, kinds=only.kinds if only else None), number, PAGE)
    if page.number or only not in (None, Filter.GIFT):
        return Statement(user, wallet, page, only, bar)
    totals = partners.givers(db, server, wallet), partners.receivers(db, server, wallet)
    return Statement(user, wallet, page, only, bar, *totals)


def of_server(
    tx: Transaction, request: Request, number: int = 0, only: Filter | None = None
) -> ServerStatement:
    """With no filter it leaves out play and free chips, which would bury all else."""
    require_moderator(tx, request)
    kinds = only.kinds if only else ledger.BY_PEOPLE
    fetch = ledger.movements_by_people if kinds <= ledger.BY_PEOPLE else ledger.movements
    return ServerStatement(read_page(partial(fetch, tx.db, request.server, kinds), number, PAGE), only)
