"""What every reader gives: accounts with named fields, whose ids and amounts are not yet read."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeAlias

from bot.files.types import MAX_EXAMPLES, MAX_VALUE, Example, Note, Remark

Cell: TypeAlias = str | int | float | None


class Account(NamedTuple):
    """Some or all of what a file holds on one user."""

    user: Cell
    """None for numbers that are nobody's, such as a shop's prices."""
    server: Cell
    """None if the file does not say."""
    fields: dict[str, Cell]
    """A nested field is named by its path, with dots, and a database's as `table.column`."""
    row: int | None = None
    """None where the file has no rows, so that its users are numbered as they come."""


class BalanceFields(NamedTuple):
    """The total counts where an account has one, and else the parts are added."""

    parts: tuple[str, ...]
    total: str | None = None

    @property
    def names(self) -> tuple[str, ...]:
        return self.parts if self.total is None else (self.total, *self.parts)


class Notes:
    """What the preview will tell the moderator."""

    def __init__(self) -> None:
        self._counts = Counter[Remark]()
        self._examples = defaultdict[Remark, list[Example]](list)
        self._values: dict[Remark, str] = {}

    def add(self, remark: Remark, example: Example | None = None, count: int = 1, value: str = "") -> None:
        self._counts[remark] += count
        if example and len(self._examples[remark]) < MAX_EXAMPLES:
            self._examples[remark].append(example)
        if value:
            self._values[remark] = value[:MAX_VALUE]

    def gravest_first(self) -> tuple[Note, ...]:
        return tuple(
            Note(remark, count, tuple(self._examples[remark]), self._values.get(remark, ""))
            for remark in Remark
            if (count := self._counts[remark])
        )


class KnownFile(NamedTuple):
    """A file that a reader has recognised."""

    accounts: Callable[[Notes], Iterable[Account]]
    """Called once to find the fields and once to read them, as a list would double the memory needed."""
    balance: BalanceFields | None = None
    """Where the program that wrote the file is known to keep it."""
    thousands: str | None = None
    """The thousands mark that goes with the file's separator, if one does."""
