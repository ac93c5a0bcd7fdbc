"""Any JSON that files numbers under ids, such as Red 2's bank or a tutorial bot's `mainbank.json`.

`{USER: {"money": 5}}`, `{"money_USER": 5}` and `[{"id": USER, "money": 5}]` all give the same account.
"""

import json
import re
from collections.abc import Iterator
from functools import lru_cache, partial
from typing import Any, NamedTuple

from bot.files import ids, json_text, names
from bot.files.accounts import Account, Cell, KnownFile, Notes
from bot.files.sources import pages
from bot.files.types import MAX_DEPTH, MAX_VALUE, BadFile, Problem

KEY_NAMES, VALUE_NAMES = {"id", "key"}, {"json", "value", "data"}
"""Of the two columns of a store such as quick.db."""
_ID = re.compile(r"(?<![0-9])([0-9]{17,20})(?![0-9])")
_AROUND_IDS = " _-.:/|,<@!>'"
_MONGO_NUMBERS = {"$numberInt", "$numberLong", "$numberDouble", "$numberDecimal"}


class Trail(NamedTuple):
    """The way from the top of a file to a value."""

    server: int
    """The one that is importing, since only that tells a server's id from a user's."""
    path: str = ""
    owners: tuple[Cell, ...] = ()
    """The ids on the way: a user's, a server's, both in either order, or none."""
    depth: int = 0

    def under(self, words: str, owners: tuple[Cell, ...]) -> "Trail":
        return Trail(self.server, self.name(words), self.owners_with(owners), self.depth)

    def inside(self, owners: tuple[Cell, ...] = ()) -> "Trail":
        if self.depth >= MAX_DEPTH:
            raise BadFile(Problem.TOO_DEEP)
        return Trail(self.server, self.path, self.owners_with(owners), self.depth + 1)

    def name(self, words: str) -> str:
        return f"{self.path}.{words}" if self.path and words else self.path or words

    def owners_with(self, more: tuple[Cell, ...]) -> tuple[Cell, ...]:
        if not (self.owners and more):
            return self.owners or more
        known = set(map(str, self.owners))
        return self.owners + tuple(each for each in more if str(each) not in known)

    def account(self, fields: dict[str, Cell]) -> Account:
        match self.owners:
            case [user]:
                return Account(user, None, fields)
            case [user, server] if ids.number(server) == self.server:
                return Account(user, server, fields)
            case [server, user]:
                return Account(user, server, fields)
        return Account(None, None, fields)


def read(documents: list[Any], server: int) -> KnownFile:
    return KnownFile(partial(_accounts, documents, server))


def under_key(key: str, value: object, trail: Trail) -> Iterator[Account]:
    return _walk(value, trail.under(*_split(key[:MAX_VALUE])))


def cells(record: dict[str, Any]) -> dict[str, Cell]:
    return {key[:MAX_VALUE]: _cell(value) for key, value in record.items()}


def decoded(stored: Cell) -> object:
    """The JSON in a cell of a key-value table, or the cell itself if it holds none."""
    if not isinstance(stored, str):
        return stored
    try:
        (value,) = json_text.documents(stored)
    except (BadFile, ValueError):
        return stored
    # Some releases of quick.db encode twice.
    return decoded(value) if isinstance(value, str) and value.startswith(("{", '"')) else value


def _accounts(documents: list[Any], server: int, notes: Notes) -> Iterator[Account]:
    pages.note_missing(pages.items(documents), notes)
    for document in documents:
        yield from _walk(document, Trail(server))


def _walk(value: object, trail: Trail) -> Iterator[Account]:
    if pair := _key_and_value(value):
        yield from under_key(*pair, trail.inside())
    elif isinstance(value := _unwrapped(value), dict):
        yield from _walk_object(value, trail.inside(_owners_in(value)))
    elif isinstance(value, list):
        yield from _walk_list(value, trail.inside())
    else:
        yield trail.account({trail.path or names.BARE_VALUE: _cell(value)})


def _walk_list(items: list[Any], trail: Trail) -> Iterator[Account]:
    for item in items:
        if not (item and isinstance(item, dict | list)):
            continue
        # An item that names nobody, in a list of somebody's, is a thing that they own.
        if not trail.owners or _key_and_value(item) or (isinstance(item, dict) and _owners_in(item)):
            yield from _walk(item, trail)


def _walk_object(record: dict[str, Any], trail: Trail) -> Iterator[Account]:
    fields = {}
    for key, value in record.items():
        words, owners = _split(key[:MAX_VALUE])
        if not owners and not isinstance(value, dict | list):
            fields[trail.name(words) or names.BARE_VALUE] = _cell(value)
        elif words.isdigit() and isinstance(value, dict) and _owners_in(value):
            yield from _walk(value, trail)  # TinyDB numbers its records
        else:
            yield from _walk(value, trail.under(words, owners))
    if fields:
        yield trail.account(fields)


def _key_and_value(value: object) -> tuple[str, object] | None:
    """If this is a map's entry that was saved as a pair, or a row of a key-value table."""
    match value:
        case [str() | int() as key, inner] if _ID.fullmatch(str(key)):
            return str(key), inner
        case dict() if len(value) == 2:
            (first, key), (second, inner) = value.items()
            if first.casefold() in KEY_NAMES and second.casefold() in VALUE_NAMES and type(key) in (str, int):
                return str(key), decoded(inner) if second == "json" and isinstance(inner, str) else inner
    return None


def _owners_in(record: dict[str, Any]) -> tuple[Cell, ...]:
    """The server and the user that an object gives as values."""
    found = {
        name: cell
        for key, value in record.items()
        if (name := _id_name(key[:MAX_VALUE])) and ids.resembles_id(cell := _cell(_unwrapped(value)))
    }
    if len(found) < 2:
        return tuple(found.values())
    surest = (
        next((found[name] for tier in kind for name in found if name in tier), None)
        for kind in (names.SERVER, names.USER)
    )
    return tuple(filter(None, surest))


@lru_cache(1024)
def _id_name(key: str) -> str | None:
    return name if not key[-1:].isdigit() and (name := names.plain(key)) in names.IDS else None


@lru_cache(1024)
def _split(key: str) -> tuple[str, tuple[str, ...]]:
    """The words in a key, and the ids among them."""
    pieces = _ID.split(key)
    return ".".join(filter(None, [word.strip(_AROUND_IDS) for word in pieces[::2]])), tuple(pieces[1::2])


def _unwrapped(value: object) -> object:
    """MongoDB exports a number as `{"$numberLong": "5"}`, and may do so for the large ones alone."""
    if isinstance(value, dict) and len(value) == 1 and _MONGO_NUMBERS.issuperset(value):
        return next(iter(value.values()))
    return value


def _cell(value: object) -> Cell:
    """Anything but text, a number or null becomes text that no id or amount resembles."""
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, bool):
        return json.dumps(value)
    return value if value is None or isinstance(value, int | float) else "..."
