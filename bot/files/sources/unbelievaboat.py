"""UnbelievaBoat's leaderboard: a list of users, a page of them, or several pages."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from bot.files.accounts import Account, BalanceFields, KnownFile, Notes
from bot.files.sources import pages
from bot.files.sources.other_json import cells
from bot.files.types import BadFile, Problem, Remark

_PAGE_OF_USERS = 1000


def read(documents: list[Any]) -> KnownFile | None:
    """None for any other JSON."""
    items = pages.items(documents)
    users = [user for item in items for user in pages.users_of(item, otherwise=[item])]
    if not any(map(_is_user, users)):
        return None
    total = "total" if any(isinstance(user, dict) and "total" in user for user in users) else None
    return KnownFile(partial(_accounts, items, users), BalanceFields(("cash", "bank"), total))


def _is_user(user: object) -> bool:
    keys = user.keys() if isinstance(user, dict) else set()
    return keys >= {"user_id", "total"} or keys >= {"user_id", "cash", "bank"}


def _accounts(items: list[Any], users: list[Any], notes: Notes) -> Iterator[Account]:
    pages.note_missing(items, notes)
    if len(items) == _PAGE_OF_USERS and items == users:
        notes.add(Remark.ONE_PAGE, count=_PAGE_OF_USERS)
    for row, user in enumerate(users, 1):
        if not isinstance(user, dict):
            raise BadFile(Problem.BAD_ID, row, user)
        fields = {"cash": ""} | cells(user)  # so that a user with no amount is refused, and not passed over
        yield Account(fields.get("user_id") or "", fields.get("guild_id") or None, fields, row)
