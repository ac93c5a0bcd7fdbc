"""Any JSON, taken apart into single values, each with the ids and the names that lead to it.

`{"1234": {"money": 5}}`, `{"money_1234": 5}` and `[{"id": "1234", "money": 5}]` all come to the same field.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple, TypeAlias

from bot.files import ids, large_json, names
from bot.files.json_cursor import WINDOW
from bot.files.large_json import ARRAYS, OBJECTS, LargeObject
from bot.files.strict_json import DECODER
from bot.files.text import Text
from bot.files.types import MAX_DEPTH, MAX_VALUE, BadFile

Path: TypeAlias = tuple[str, ...]

KEY_NAMES, VALUE_NAMES = {"id", "key"}, {"json", "value", "data"}
"""Of the two columns of a store such as quick.db."""
_ID = re.compile(r"(?<![0-9])([0-9]{17,20})(?![0-9])")
_LONGEST_ID_NAME = 30
_MONGO_NUMBERS = {"$numberInt", "$numberLong", "$numberDouble", "$numberDecimal"}
_AROUND_IDS = " _-.:/|,<@!>'"


class Field(NamedTuple):
    owners: Path
    """A user's id, a server's, both in either order, or none."""
    path: Path
    value: str | None


def fields(value: object, owners: Path = (), path: Path = ()) -> Iterator[Field]:
    if len(owners) > 2 or len(path) > MAX_DEPTH:
        return
    if isinstance(value, OBJECTS):
        if pair := _key_value_row(value):
            yield from under_key(*pair, owners, path)
            return
        owners = _joined(owners, _named_owners(value))
        for key, stored in value.items():
            if not isinstance(inner := _unwrapped(stored), str):
                if not owners and _is_numbered_record(key, inner):
                    yield from fields(inner, owners, path)
                else:
                    yield from under_key(key, inner, owners, path)
            elif not _id_name(key):  # most values come this way, so it spares them a generator
                more_owners, words = _split(key[:MAX_VALUE])
                if len(all_owners := _joined(owners, more_owners)) <= 2:
                    yield Field(all_owners, path + words, inner)
    elif pair := _listed_pair(value):
        yield from under_key(*pair, owners, path)
    elif isinstance(value, ARRAYS):
        for item in value:
            # An item that names nobody, in a list of somebody's, is a thing that they own.
            if (isinstance(item, OBJECTS) and (not owners or _named_owners(item))) or _listed_pair(item):
                yield from fields(item, owners, path)
    elif value is None or isinstance(value, str):
        yield Field(owners, path, value)
    else:
        yield Field(owners, path, repr(value))


def under_key(key: str, value: object, owners: Path = (), path: Path = ()) -> Iterator[Field]:
    more_owners, words = _split(key[:MAX_VALUE])
    return fields(value, _joined(owners, more_owners), path + words)


def decoded(stored: bytes) -> object:
    """The JSON in a cell of a key-value table, or its start as text if it is none."""
    try:
        if len(stored) > WINDOW:
            return next(iter(large_json.documents(Text(stored))), None)
        value = DECODER.decode(stored.decode(errors="replace"))
        # Some releases of quick.db encode twice.
        return DECODER.decode(value) if isinstance(value, str) and value.startswith(("{", '"')) else value
    except (ValueError, RecursionError, BadFile):
        return stored[:MAX_VALUE].decode(errors="replace")


def _id_name(key: str) -> str | None:
    """The plain name, if it is one for a user's or a server's id."""
    return _short_id_name(key) if len(key) <= _LONGEST_ID_NAME and not key[-1:].isdigit() else None


@lru_cache(1024)
def _short_id_name(key: str) -> str | None:
    return name if (name := names.plain(key)) in names.IDS else None


@lru_cache(1024)
def _split(key: str) -> tuple[Path, Path]:
    """The ids in a key, and the words around them."""
    pieces = _ID.split(key)
    return tuple(pieces[1::2]), tuple(filter(None, (word.strip(_AROUND_IDS) for word in pieces[::2])))


def _joined(owners: Path, more: Path) -> Path:
    return tuple(dict.fromkeys(owners + more)) if more else owners


def _key_value_row(record: dict[str, Any] | LargeObject) -> tuple[str, object] | None:
    """The key and the value, if this is a row of a key-value table."""
    if len(record) != 2:
        return None
    (first, key), (second, value) = record.items()
    if first.casefold() not in KEY_NAMES or second.casefold() not in VALUE_NAMES or not isinstance(key, str):
        return None
    return key, decoded(value.encode(errors="replace")) if second == "json" and type(value) is str else value


def _listed_pair(value: object) -> tuple[str, object] | None:
    """The id and its value, if this is an entry of a map that was saved as a list."""
    match list(islice(value, 3)) if isinstance(value, ARRAYS) else None:
        case [str(key), inner] if _ID.fullmatch(key):
            return key, inner
    return None


def _unwrapped(value: object) -> object:
    """MongoDB exports a number as `{"$numberLong": "5"}`, and may do so for the large ones alone."""
    if isinstance(value, OBJECTS) and len(value) == 1 and _MONGO_NUMBERS.issuperset(value):
        return next(iter(value.values()))
    return value


def _is_numbered_record(key: str, value: object) -> bool:
    """As in TinyDB's `{"1": {"id": USER}}`, where the key is only a place in a list."""
    return key.isdigit() and not _ID.match(key) and isinstance(value, OBJECTS) and bool(_named_owners(value))


def _named_owners(record: dict[str, Any] | LargeObject) -> Path:
    """The server and the user that an object gives as values."""
    if not any(map(_id_name, record)):
        return ()
    found = {
        name: value
        for key, stored in record.items()
        if (name := _id_name(key))
        and isinstance(value := _unwrapped(stored), str)
        and ids.resembles_id(value)
    }
    surest = (
        next((found[name] for tier in kind for name in found if name in tier), None)
        for kind in (names.SERVER, names.USER)
    )
    return tuple(filter(None, surest))
