"""JSON too large to hold as objects, which take many times the room of their text.

The standard decoder reads every value that fits a window. A larger array or object is taken apart at its
commas and kept as compressed text, which is decoded again, a window at a time, whenever it is looked at.
Streaming parsers such as ijson refuse the `Infinity` that these files hold, and build a long string whole.
"""

import re
import zlib
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from bot.files.json_cursor import WINDOW, Cursor
from bot.files.strict_json import DECODER
from bot.files.types import MAX_DEPTH, BadFile, Problem

_BETWEEN_DOCUMENTS = re.compile(r"[\s,]*")


class LargeArray:
    def __init__(self) -> None:
        self._count = 0
        self._parts: list[bytes | list[LargeArray | LargeObject]] = []
        self._texts: list[str] = []
        self._length = 0

    def __repr__(self) -> str:
        return "[...]"

    def __len__(self) -> int:
        return self._count

    def add(self, value: "str | LargeArray | LargeObject") -> None:
        """A small value comes as its text."""
        self._count += 1
        if isinstance(value, str):
            self._texts.append(value)
            self._length += len(value) + 1
            if self._length > WINDOW:
                self.pack()
        else:
            self.pack()
            self._parts.append([value])

    def pack(self) -> None:
        if self._texts:
            self._parts.append(zlib.compress(f"[{','.join(self._texts)}]".encode(), 1))
            self._texts, self._length = [], 0

    def __iter__(self) -> Iterator[Any]:
        self.pack()
        for part in self._parts:
            yield from DECODER.decode(zlib.decompress(part).decode()) if isinstance(part, bytes) else part


class LargeObject:
    """As much of a `dict` as the readers use. A look-up goes through all of the keys."""

    def __init__(self, keys: LargeArray, values: LargeArray) -> None:
        self._keys, self._values = keys, values

    def __repr__(self) -> str:
        return "{...}"

    def __len__(self) -> int:
        return len(self._keys)

    def __iter__(self) -> Iterator[str]:
        return iter(self._keys)

    def values(self) -> Iterator[Any]:
        return iter(self._values)

    def items(self) -> Iterator[tuple[str, Any]]:
        return zip(self._keys, self._values, strict=True)

    def get(self, key: str, default: object = None) -> Any:
        return next(value for each, value in self.items() if each == key) if key in self else default


ARRAYS = (list, LargeArray)
OBJECTS = (dict, LargeObject)


def documents(chunks: Iterable[str]) -> LargeArray:
    """Usually one, but saved pages may follow each other. The whole text is checked before this returns."""
    cursor, found = Cursor(chunks), LargeArray()
    while first := cursor.skip(_BETWEEN_DOCUMENTS):
        value = _value(cursor, 0)
        if first not in "[{":
            raise BadFile(Problem.BAD_JSON, cursor.line, str(value))
        found.add(value)
    return found


def _value(cursor: Cursor, depth: int) -> str | LargeArray | LargeObject:
    if text := cursor.small_value(depth):
        return text
    if depth == MAX_DEPTH:
        raise BadFile(Problem.TOO_DEEP)
    keys, values = LargeArray(), LargeArray()
    closer = "]" if cursor.take("[{") == "[" else "}"
    while cursor.peek() != closer or values:
        if closer == "}":
            keys.add(cursor.key())
        values.add(_value(cursor, depth + 1))
        if cursor.peek() == closer:
            break
        cursor.take(",")
    cursor.take(closer)
    values.pack()
    if closer == "]":
        return values
    _refuse_repeats(keys)
    return LargeObject(keys, values)


def _refuse_repeats(keys: LargeArray) -> None:
    """A set of all the keys would not fit, so their hashes are compared a share at a time."""
    shares: defaultdict[int, array[int]] = defaultdict(lambda: array("q"))
    for hashed in map(hash, keys):
        shares[hashed % 64].append(hashed)
    for share in shares.values():
        for hashed in (each for each, times in Counter(share).items() if times > 1):
            [(key, times)] = Counter(key for key in keys if hash(key) == hashed).most_common(1)
            if times > 1:
                raise BadFile(Problem.KEY_TWICE, value=key)
