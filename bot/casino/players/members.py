"""Who is still in the server. The boards leave out those who are not, and those who are barred."""

from collections.abc import Iterable

from bot.casino.transaction import Transaction
from bot.model.request import DAY, Request
from bot.store import memberships
from bot.store.memberships import Membership

LEAVERS_AT_ONCE = 10


def to_look_up(tx: Transaction, request: Request, shown: Iterable[int], with_leavers: bool) -> list[int]:
    """A look-up is kept for a day. Some who had left are asked about too, as they may be back."""
    since = request.at - DAY
    users = memberships.unchecked(tx.db, request.server, {*shown} - {request.person.user}, since)
    if with_leavers:
        users += memberships.unchecked_leavers(tx.db, request.server, since, LEAVERS_AT_ONCE)
    return users


def note_look_ups(tx: Transaction, request: Request, present: dict[int, bool]) -> None:
    for user, is_member in present.items():
        memberships.save(tx.db, request.server, user, Membership(not is_member, int(request.at)))


def leavers(tx: Transaction) -> set[tuple[int, int]]:
    return memberships.leavers(tx.db)


def note_return(tx: Transaction, request: Request) -> None:
    """They have used the bot here, so they are a member. A bar still keeps them off the boards."""
    if wallet := tx.wallet(request):
        back = memberships.find(tx.db, wallet.id)._replace(has_left=False)
        memberships.save(tx.db, request.server, request.person.user, back)
