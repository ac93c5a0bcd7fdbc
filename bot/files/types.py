"""What the readers return and raise, and their limits. Cheap to import, unlike the readers."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from bot.engine.chips import Chips

MAX_BYTES = 25 * 2**20
"""Of a balance file. Counted as Discord counts megabytes."""
MAX_ROWS = 200_000
MAX_RECORD = 65_536
"""Characters in one round record. The largest that the bot writes is a few thousand."""
MAX_DEPTH = 20
"""Levels of nesting in a JSON file of balances."""
MAX_CELL = 400
"""Characters in an id or an amount. Room for any float written out in full."""
MAX_EXAMPLES = 5
MAX_VALUE = 100
"""Characters that are kept of a key, or of a value that a message quotes."""
SMALLEST_ID, LARGEST_ID = 10**16, 2**63 - 1
SQLITE_MARK = b"SQLite format 3\0"


class Problem(Enum):
    # Either kind of file.
    NOT_TEXT = auto()
    BAD_JSON = auto()
    CUT_SHORT = auto()
    TOO_DEEP = auto()
    KEY_TWICE = auto()
    # Balances.
    TOO_LARGE = auto()
    TOO_MANY_ROWS = auto()
    TOO_COSTLY = auto()
    WORKBOOK = auto()
    DATABASE = auto()
    NO_ROWS = auto()
    NO_IDS = auto()
    NO_AMOUNTS = auto()
    UNCLEAR_IDS = auto()
    UNCLEAR_FIELDS = auto()
    UNKNOWN_FIELD = auto()
    BAD_QUOTES = auto()
    LONG_ROW = auto()
    EXTRA_CELLS = auto()
    MISSING_CELLS = auto()
    BAD_ID = auto()
    BAD_SERVER = auto()
    ROUNDED_ID = auto()
    USER_TWICE = auto()
    BAD_AMOUNT = auto()
    UNCLEAR_MARK = auto()
    MIXED_MARKS = auto()
    OTHER_SERVER = auto()
    # Round records.
    NO_RECORD = auto()
    RECORD_TOO_LARGE = auto()
    NEWER_FORMAT = auto()
    MISSING_FIELD = auto()
    BAD_FIELD = auto()


class FileField(NamedTuple):
    """A column or a key that holds numbers. Both texts come from the file."""

    name: str
    sample: str
    of_users: bool = True
    """If not, no user id goes with it, and it cannot be the balance."""


class BadFile(Exception):
    """`row` counts from 1: a table's row, a list's entry, or the line where JSON or a record goes wrong.

    `value` comes from the file, so it is not safe to show as it is. `fields` are those to choose from,
    where a choice could help.
    """

    def __init__(
        self, problem: Problem, row: int | None = None, value: object = "", fields: tuple[FileField, ...] = ()
    ) -> None:
        self.problem, self.row, self.value, self.fields = problem, row, str(value)[:MAX_VALUE], fields
        # Pickling rebuilds an exception from these arguments.
        super().__init__(problem, row, self.value, fields)


class Remark(Enum):
    """What a moderator should know before applying a file, gravest first."""

    MISSING_PAGES = auto()
    ONE_PAGE = auto()
    INFINITE = auto()
    OVER_LIMIT = auto()
    NEGATIVE = auto()
    NEVER_SET = auto()
    NO_USER = auto()
    OTHER_SERVERS = auto()
    NO_SERVER = auto()
    GLOBAL_BANK = auto()
    SUSPECT_IDS = auto()
    SPILT_THOUSANDS = auto()
    THOUSANDS = auto()
    EXPONENT = auto()
    ROUNDED = auto()
    NOT_BALANCES = auto()


@dataclass(frozen=True, slots=True)
class Example:
    row: int
    user: int | None = None


@dataclass(frozen=True, slots=True)
class Note:
    remark: Remark
    count: int
    examples: tuple[Example, ...] = ()
    """The first few of `count`."""
    value: str = ""


@dataclass(frozen=True, slots=True)
class Balances:
    rows: str
    """JSON, `{"user id": hundredths}`: one string costs far less memory than an object for each row.

    Ids have 17 to 19 digits and fit 64 signed bits. It is empty if every row was skipped.
    """
    count: int
    total: Chips
    counted: tuple[FileField, ...]
    """The fields whose sum is the balance."""
    left_out: tuple[FileField, ...]
    fields: tuple[FileField, ...]
    """All that could be chosen, with the counted ones first."""
    notes: tuple[Note, ...]
