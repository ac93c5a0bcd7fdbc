"""Balances in the JSON of UnbelievaBoat's leaderboard and of Red's bank."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from bot.files import ids, large_json
from bot.files.entries import Entry, Listing, balance_parts
from bot.files.json_cursor import MAX_VALUES
from bot.files.large_json import ARRAYS, OBJECTS, LargeArray, LargeObject
from bot.files.text import Text
from bot.files.types import BadFile, Example, Problem, Remark, Source

_RED_SCOPES = {"GLOBAL", "GUILD", "MEMBER", "USER"}
_Object = dict[str, Any] | LargeObject


def read_json(text: Text, server: int) -> Listing:
    if text.count(",") > MAX_VALUES:
        raise BadFile(Problem.TOO_MANY_ROWS)
    documents = large_json.documents(text)
    if len(documents) == 1 and (bank := _red_bank(*documents)):
        return _read_red(bank, server)
    return _read_unbelievaboat(documents)


def _cell(value: object) -> str:
    """Strings and numbers are text already. Anything else becomes text that is refused with its row."""
    if type(value) is str:
        return value.strip()
    return "" if value is None else value if isinstance(value, str) else repr(value)


def _object(value: object) -> _Object:
    if not isinstance(value, OBJECTS):
        raise BadFile(Problem.UNKNOWN_JSON)
    return value


def _red_bank(document: object) -> _Object | None:
    """Red files its data under a number that stands for the cog."""
    if not isinstance(document, OBJECTS):
        return None
    candidates = chain([document], document.values())
    banks = (each for each in candidates if isinstance(each, OBJECTS) and not _RED_SCOPES.isdisjoint(each))
    bank = next(banks, None)
    return None if next(banks, None) else bank


def _read_red(bank: _Object, server: int) -> Listing:
    listing = Listing(Source.RED)
    if _object(bank.get("GLOBAL", {})).get("is_global") in (True, "true", "1"):
        listing.note(Remark.GLOBAL_BANK)
        accounts = _object(bank.get("USER", {}))
    else:
        servers = _object(bank.get("MEMBER", {}))
        accounts = _object(servers.get(str(server), {}))
        if others := sum(len(_object(members)) for members in servers.values()) - len(accounts):
            if not accounts:
                raise BadFile(
                    Problem.OTHER_SERVER, value=next(each for each in servers if each != str(server))
                )
            listing.note(Remark.OTHER_SERVERS, count=others)
    # Other cogs' files have this shape too, and must not pass for a bank of empty accounts.
    if accounts and not any("balance" in _object(account) for account in accounts.values()):
        raise BadFile(Problem.UNKNOWN_JSON)
    for row, (user, account) in enumerate(accounts.items(), 1):
        if "balance" not in _object(account):
            listing.note(Remark.NEVER_SET, Example(row, ids.user_id(user, row)))
        listing.add(Entry(row, user, (_cell(account.get("balance", "0")),)))
    return listing


def _read_unbelievaboat(documents: LargeArray) -> Listing:
    listing = Listing(Source.UNBELIEVABOAT)
    pages = expected = row = 0
    for item in _items(documents):
        if (users := _page_users(item)) is not None:
            pages += 1
            expected = max(expected, ids.number(_cell(item.get("total_pages"))) or 0)
        for user in [item] if users is None else users:
            row += 1
            if row == 1 and not _has_users(documents):
                raise BadFile(Problem.UNKNOWN_JSON)
            listing.add(_entry(row, user))
    if expected > pages:
        listing.note(Remark.MISSING_PAGES, count=expected - pages, value=str(expected))
    return listing


def _items(documents: LargeArray) -> Iterator[Any]:
    """Each is a page or a user."""
    return chain.from_iterable(each if isinstance(each, ARRAYS) else [each] for each in documents)


def _has_users(documents: LargeArray) -> bool:
    users = (user for item in _items(documents) for user in _page_users(item, [item]) or ())
    return any(isinstance(user, OBJECTS) and "user_id" in user for user in users)


def _page_users(item: object, otherwise: list[Any] | None = None) -> Iterable[Any] | None:
    """Where a page has both lists, `users` holds only names."""
    users = item.get("balances", item.get("users")) if isinstance(item, OBJECTS) else None
    return users if isinstance(users, ARRAYS) else otherwise


def _entry(row: int, user: object) -> Entry:
    if not isinstance(user, OBJECTS):
        raise BadFile(Problem.BAD_ID, row, _cell(user))
    parts = balance_parts(*(_cell(user.get(key)) for key in ("total", "cash", "bank")))
    return Entry(row, _cell(user.get("user_id")), parts, _cell(user.get("guild_id")) or None)
