"""Balances in JSON: UnbelievaBoat's leaderboard, Red's bank, or whatever else maps ids to amounts."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice, pairwise
from typing import Any

from bot.files import ids, large_json, names
from bot.files.entries import Entry, Listing, balance_parts
from bot.files.field_choice import is_known, plain
from bot.files.fields import fields
from bot.files.json_cursor import MAX_VALUES
from bot.files.keyed import read_fields
from bot.files.large_json import ARRAYS, OBJECTS, LargeArray, LargeObject
from bot.files.numbers import is_amount
from bot.files.text import Text
from bot.files.types import MAX_NAMES, MAX_VALUE, PAGE_OF_USERS, BadFile, Example, Problem, Remark, Source

_RED_SCOPES = {"GLOBAL", "GUILD", "MEMBER", "USER"}
_AMOUNT_KEYS = ("total", "cash", "bank")
_PAGES_KEYS = ("total_pages", "totalPages")
_PARTS_OF_A_PAGE = 10
"""An object with more is a map of accounts, and searching them all would be slow."""
_ID_OR_EXPONENT = re.compile(r"[0-9]{17}|[0-9][eE]\+0?1[6-8]")
_Object = dict[str, Any] | LargeObject


def read_json(text: Text, server: int) -> Listing:
    if text.count(",") > MAX_VALUES:
        raise BadFile(Problem.TOO_MANY_ROWS)
    documents = large_json.documents(text)
    if len(documents) == 1 and (bank := _red_bank(*documents)):
        return _read_red(bank, server)
    listing = _read_unbelievaboat(documents)
    if listing is None and _may_hold_ids(text):
        listing = read_fields(
            lambda: chain.from_iterable(map(fields, _items(documents))), server, Source.JSON
        )
    if listing is None:
        raise BadFile(Problem.UNKNOWN_JSON if any(_users(documents)) else Problem.NO_ROWS)
    _note_missing_pages(documents, listing)
    return listing


def _may_hold_ids(text: Text) -> bool:
    """Searching the text is far quicker than going through its values."""
    return any(_ID_OR_EXPONENT.search(before[-20:] + chunk) for before, chunk in pairwise(chain([""], text)))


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
    banks = (each for each in candidates if isinstance(each, OBJECTS) and _has_red_scope(each))
    bank = next(banks, None)
    return None if next(banks, None) else bank


def _has_red_scope(value: _Object) -> bool:
    return any(isinstance(value.get(scope), OBJECTS) for scope in _RED_SCOPES.intersection(value))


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


def _read_unbelievaboat(documents: LargeArray) -> Listing | None:
    """None for any other JSON, even if it shares some of the keys."""
    if not any(map(_is_unbelievaboat_user, _users(documents))):
        return None
    listing = Listing(Source.UNBELIEVABOAT)
    for row, user in enumerate(_users(documents), 1):
        listing.add(_entry(row, user))
        if _has_other_half(user):
            return None
        if row == 1 and (unread := tuple(islice(_other_money(user), MAX_NAMES))):
            read = ("total",) if "total" in user else tuple(key for key in _AMOUNT_KEYS if key in user)
            listing.note(Remark.FIELDS_READ, names=read)
            listing.note(Remark.FIELDS_LEFT, names=unread)
    return listing


def _has_other_half(user: _Object) -> bool:
    """Whether one of cash and bank is here, and the other may go by another name."""
    if "total" in user or ("cash" in user) == ("bank" in user):
        return False
    if "cash" in user:
        return any(names.plain(key[:MAX_VALUE]) in names.BANK[0] for key in user)
    others = (_cell(value) for key, value in user.items() if key not in ("bank", "rank"))
    return any(is_amount(cell) and not ids.resembles_id(cell) for cell in others)


def _other_money(user: _Object) -> Iterator[str]:
    return (key for key in user if key not in _AMOUNT_KEYS and is_known(plain((key[:MAX_VALUE],))))


def _note_missing_pages(documents: LargeArray, listing: Listing) -> None:
    pages = expected = 0
    for item in _items(documents):
        if (count := _page_count(item)) or _page_users(item) is not None:
            pages += 1
            expected = max(expected, count)
    if expected > pages:
        listing.note(Remark.MISSING_PAGES, count=expected - pages, value=str(expected))
    elif not pages and len(listing.entries) == PAGE_OF_USERS == sum(1 for _ in _items(documents)):
        listing.note(Remark.ONE_PAGE, count=PAGE_OF_USERS)


def _page_count(item: object) -> int:
    """0 if it gives none. The count may be one level down, in a part such as `data` or `meta`."""
    if not isinstance(item, OBJECTS):
        return 0
    parts = (each for each in (item, *islice(item.values(), _PARTS_OF_A_PAGE)) if isinstance(each, OBJECTS))
    counts = (part.get(key) for part in parts for key in _PAGES_KEYS if key in part)
    return max((ids.number(_cell(count)) or 0 for count in counts), default=0)


def _items(documents: LargeArray) -> Iterator[Any]:
    """Each is a page or a user."""
    return chain.from_iterable(each if isinstance(each, ARRAYS) else [each] for each in documents)


def _users(documents: LargeArray) -> Iterator[Any]:
    for item in _items(documents):
        users = _page_users(item)
        yield from [item] if users is None else users


def _is_unbelievaboat_user(user: object) -> bool:
    return isinstance(user, OBJECTS) and "user_id" in user and any(key in user for key in _AMOUNT_KEYS)


def _page_users(item: object) -> Iterable[Any] | None:
    """Where a page has both lists, `users` holds only names."""
    users = item.get("balances", item.get("users")) if isinstance(item, OBJECTS) else None
    return users if isinstance(users, ARRAYS) else None


def _entry(row: int, user: object) -> Entry:
    if not isinstance(user, OBJECTS):
        raise BadFile(Problem.BAD_ID, row, _cell(user))
    parts = balance_parts(*(_cell(user.get(key)) for key in _AMOUNT_KEYS))
    return Entry(row, _cell(user.get("user_id")), parts, _cell(user.get("guild_id")) or None)
