"""Who is barred. Breaks are stored beside bars, and are never told."""

from typing import NamedTuple

from bot.casino.permissions import require_moderator
from bot.casino.transaction import Transaction
from bot.model.pages import Page, read_page
from bot.model.request import Request
from bot.store import ledger, memberships, restrictions
from bot.store.ledger import Memo

PAGE = 8


class Bar(NamedTuple):
    user: int
    until: int | None
    memo: Memo | None
    """Who barred them and why, unless that has been erased or was never stored."""


class Bars(NamedTuple):
    page: Page[Bar]
    total: int
    nameless: int
    """How many of them have deleted their data, which leaves a bar in force under a hash."""


def of_member(tx: Transaction, request: Request, user: int) -> Bar | None:
    restriction = restrictions.find(tx.db, request.server, user)
    if not restriction.barred_at(request.at):
        return None
    return Bar(user, restriction.barred_until, ledger.last_bar(tx.db, request.server, user))


def in_force(tx: Transaction, request: Request, number: int = 0) -> Bars:
    """The newest first."""
    require_moderator(tx, request)
    db, server = tx.db, request.server
    users = dict.fromkeys(ledger.ever_barred(db, server) + memberships.barred(db, server, request.at))
    bars = [bar for user in users if (bar := of_member(tx, request, user))]
    page = read_page(lambda limit, offset: bars[offset : offset + limit], number, PAGE)
    total = restrictions.count_bars(db, server, request.at)
    return Bars(page, total, total - len(bars))
