"""What every kind of balance file comes down to, before its ids and amounts are read."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from bot.files.types import MAX_EXAMPLES, MAX_ROWS, MAX_VALUE, BadFile, Example, Note, Problem, Remark, Source


class Entry(NamedTuple):
    row: int
    user: str
    parts: tuple[str, ...]
    """The amounts that add up to the balance: a total, or cash and bank."""
    server: str | None = None


@dataclass(slots=True)
class Listing:
    source: Source
    thousands: str | None = None
    """The thousands mark that goes with the file's separator, if one does."""
    entries: list[Entry] = field(default_factory=list)
    _notes: dict[Remark, Note] = field(default_factory=dict)

    def add(self, entry: Entry) -> None:
        if len(self.entries) == MAX_ROWS:
            raise BadFile(Problem.TOO_MANY_ROWS)
        self.entries.append(entry)

    def note(self, remark: Remark, example: Example | None = None, count: int = 1, value: str = "") -> None:
        note = self._notes.get(remark) or Note(remark, 0, value=value[:MAX_VALUE])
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
