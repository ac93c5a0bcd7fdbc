"""Balances in the JSON of UnbelievaBoat's leaderboard and of Red's bank."""

import re
from itertools import islice
from typing import Any

from bot.files import ids
from bot.files.entries import Entry, Listing, balance_parts
from bot.files.strict_json import closings, parse
from bot.files.types import MAX_ROWS, BadFile, Example, Problem, Remark, Source

_CONTENT = re.compile(r"[^\s,]")
_RED_SCOPES = {"GLOBAL", "GUILD", "MEMBER", "USER"}
# Parsing builds every value before a row can be counted, so these bound its memory.
_MAX_CONTAINERS = 4 * MAX_ROWS
_MAX_VALUES = 15 * MAX_ROWS


def read_json(text: str, server: int) -> Listing:
    documents = _documents(text)
    match documents:
        case [dict() as only] if bank := _red_bank(only):
            return _read_red(bank, server)
    return _read_unbelievaboat(documents)


def _documents(text: str) -> list[Any]:
    """Usually one, but saved pages may follow each other."""
    if text.count(",") > _MAX_VALUES or any(islice(closings(text), _MAX_CONTAINERS, None)):
        raise BadFile(Problem.TOO_MANY_ROWS)
    documents, end = [], 0
    while start := _CONTENT.search(text, end):
        document, end = parse(text, start.start())
        if not isinstance(document, dict | list):
            raise BadFile(Problem.BAD_JSON, text.count("\n", 0, end) + 1, text[start.start() : end])
        documents.append(document)
    return documents


def _cell(value: object) -> str:
    """Strings and numbers are text already. Anything else becomes text that is refused with its row."""
    if type(value) is str:
        return value.strip()
    return "" if value is None else value if isinstance(value, str) else repr(value)


def _object(value: object) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise BadFile(Problem.UNKNOWN_JSON)
    return value


def _red_bank(document: dict[str, Any]) -> dict[str, Any] | None:
    """Red files its data under a number that stands for the cog."""
    banks = [
        each for each in (document, *document.values()) if isinstance(each, dict) and _RED_SCOPES & set(each)
    ]
    return banks[0] if len(banks) == 1 else None


def _read_red(bank: dict[str, Any], server: int) -> Listing:
    listing = Listing(Source.RED)
    if _object(bank.get("GLOBAL", {})).get("is_global") in (True, "true", "1"):
        listing.note(Remark.GLOBAL_BANK)
        accounts = _object(bank.get("USER", {}))
    else:
        servers = dict(_object(bank.get("MEMBER", {})))
        accounts = _object(servers.pop(str(server), {}))
        if others := sum(len(_object(members)) for members in servers.values()):
            if not accounts:
                raise BadFile(Problem.OTHER_SERVER, value=next(iter(servers)))
            listing.note(Remark.OTHER_SERVERS, count=others)
    # Other cogs' files have this shape too, and must not pass for a bank of empty accounts.
    if accounts and not any("balance" in _object(account) for account in accounts.values()):
        raise BadFile(Problem.UNKNOWN_JSON)
    for row, (user, account) in enumerate(accounts.items(), 1):
        if "balance" not in _object(account):
            listing.note(Remark.NEVER_SET, Example(row, ids.user_id(user, row)))
        listing.add(Entry(row, user, (_cell(account.get("balance", "0")),)))
    return listing


def _read_unbelievaboat(documents: list[Any]) -> Listing:
    listing = Listing(Source.UNBELIEVABOAT)
    items = [item for each in documents for item in (each if isinstance(each, list) else [each])]
    pages = [item for item in items if _page_users(item) is not None]
    users = [user for item in items for user in (_page_users(item, [item]) or ())]
    if users and not any(isinstance(user, dict) and "user_id" in user for user in users):
        raise BadFile(Problem.UNKNOWN_JSON)
    for row, user in enumerate(users, 1):
        if not isinstance(user, dict):
            raise BadFile(Problem.BAD_ID, row, _cell(user))
        parts = balance_parts(*(_cell(user.get(key)) for key in ("total", "cash", "bank")))
        listing.add(Entry(row, _cell(user.get("user_id")), parts, _cell(user.get("guild_id")) or None))
    expected = max((ids.number(_cell(page.get("total_pages"))) or 0 for page in pages), default=0)
    if expected > len(pages):
        listing.note(Remark.MISSING_PAGES, count=expected - len(pages), value=str(expected))
    return listing


def _page_users(item: object, otherwise: list[Any] | None = None) -> list[Any] | None:
    """Where a page has both lists, `users` holds only names."""
    users = item.get("balances", item.get("users")) if isinstance(item, dict) else None
    return users if isinstance(users, list) else otherwise
