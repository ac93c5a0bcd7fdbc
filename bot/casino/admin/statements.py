"""The ledger as moderators read it: one member's, or the whole server's."""

from enum import StrEnum
from functools import partial
from typing import NamedTuple

from bot.casino.permissions import require_moderator
from bot.casino.transaction import Transaction
from bot.model.pages import Page, read_page
from bot.model.request import Request
from bot.store import ledger, restrictions, wallets
from bot.store.ledger import Entry, Kind, Memo, Movement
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


_GROUPS = {
    Filter.ROUND: (Kind.BET, Kind.DOUBLE, Kind.SPLIT, Kind.INSURE, Kind.PAYOUT, Kind.REFUND),
    Filter.TOURNAMENT: (Kind.BUY_IN, Kind.BUY_IN_BACK, Kind.PRIZE),
    Filter.DUEL: (Kind.DUEL_STAKE, Kind.DUEL_STAKE_BACK, Kind.DUEL_WON),
}


class Bar(NamedTuple):
    until: int | None
    memo: Memo | None
    """Who barred them and why, unless that has been erased or was never stored."""


class Statement(NamedTuple):
    user: int
    wallet: Wallet | None
    page: Page[Entry]
    only: Filter | None
    bar: Bar | None

    @property
    def unnamed(self) -> list[int]:
        """The people in it whose names Discord has to be asked for."""
        users = [entry.actor for entry in self.page.rows if not entry.actor_name]
        users.append(None if self.wallet and self.wallet.name else self.user)
        users.append(self.bar.memo.actor if self.bar and self.bar.memo else None)
        return list(filter(None, users))


class ServerStatement(NamedTuple):
    page: Page[Movement]
    only: Filter | None

    @property
    def unnamed(self) -> list[int]:
        actors = [each.entry.actor for each in self.page.rows if not each.entry.actor_name]
        owners = [each.user for each in self.page.rows if not each.name and each.rows == 1]
        return list(filter(None, actors + owners))


def of_member(
    tx: Transaction, request: Request, user: int, number: int = 0, only: Filter | None = None
) -> Statement:
    require_moderator(tx, request)
    page: Page[Entry] = Page([], 0, False)
    if wallet := wallets.find(tx.db, Scope(request.server), user):
        kinds = only.kinds if only else None
        page = read_page(partial(ledger.entries, tx.db, wallet.id, kinds=kinds), number, PAGE)
    return Statement(user, wallet, page, only, _bar(tx, request, user))


def of_server(
    tx: Transaction, request: Request, number: int = 0, only: Filter | None = None
) -> ServerStatement:
    """With no filter it leaves out play and free chips, which would bury all else."""
    require_moderator(tx, request)
    kinds = only.kinds if only else ledger.BY_PEOPLE
    fetch = ledger.movements_by_people if kinds <= ledger.BY_PEOPLE else ledger.movements
    return ServerStatement(read_page(partial(fetch, tx.db, request.server, kinds), number, PAGE), only)


def _bar(tx: Transaction, request: Request, user: int) -> Bar | None:
    restriction = restrictions.find(tx.db, request.server, user)
    if not restriction.barred_at(request.at):
        return None
    memos = (memo for memo in ledger.memos_about(tx.db, request.server, user) if memo.actor != user)
    return Bar(restriction.barred_until, next(memos, None))
