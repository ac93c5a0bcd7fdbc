"""What every kind of balance file comes down to, before its ids and amounts are read."""

import pickle
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from bot.files.types import (
    MAX_EXAMPLES,
    MAX_ROWS,
    MAX_VALUE,
    BadFile,
    Example,
    Note,
    Problem,
    Remark,
    Source,
    first_names,
)

_PACKED_TOGETHER = 2**15
"""Characters."""


class Entry(NamedTuple):
    row: int
    user: str
    parts: tuple[str, ...]
    """The amounts that add up to the balance: a total, or cash and bank."""
    server: str | None = None


class Entries:
    """A list that is kept compressed, since objects take several times the room of their file."""

    def __init__(self) -> None:
        self._packed: list[bytes] = []
        self._loose: list[Entry] = []
        self._count = self._length = 0

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[Entry]:
        for packed in self._packed:
            yield from map(Entry._make, pickle.loads(zlib.decompress(packed)))
        yield from self._loose

    def append(self, entry: Entry) -> None:
        self._loose.append(entry)
        self._count += 1
        self._length += 1 + len(entry.user) + sum(map(len, entry.parts)) + len(entry.server or "")
        if self._length > _PACKED_TOGETHER:
            self._packed.append(zlib.compress(pickle.dumps(list(map(tuple, self._loose))), 1))
            self._loose, self._length = [], 0


@dataclass(slots=True)
class Listing:
    source: Source
    thousands: str | None = None
    """The thousands mark that goes with the file's separator, if one does."""
    entries: Entries = field(default_factory=Entries)
    _notes: dict[Remark, Note] = field(default_factory=dict)

    def add(self, entry: Entry) -> None:
        if len(self.entries) == MAX_ROWS:
            raise BadFile(Problem.TOO_MANY_ROWS)
        self.entries.append(entry)

    def note(
        self,
        remark: Remark,
        example: Example | None = None,
        count: int = 1,
        value: str = "",
        names: tuple[str, ...] = (),
    ) -> None:
        note = self._notes.get(remark) or Note(remark, 0, value=value[:MAX_VALUE], names=first_names(names))
        examples = (*note.examples, example)[:MAX_EXAMPLES] if example else note.examples
        self._notes[remark] = replace(note, count=note.count + count, examples=examples)

    @property
    def notes(self) -> tuple[Note, ...]:
        return tuple(self._notes[remark] for remark in Remark if remark in self._notes)


def balance_parts(total: str, *purses: str) -> tuple[str, ...]:
    """The total where it is given, else whichever of cash and bank are."""
    if total:
        return (total,)
    return tuple(filter(None, purses)) or ("",)
