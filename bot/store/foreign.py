"""Another program's SQLite file, read without trusting it and without changing anything beside it."""

import shutil
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeAlias

from bot.store.connection import Db
from bot.store.schema import APPLICATION_ID

MAX_BYTES = 2 * 2**30
MAX_TABLES = 1000
PATIENCE_SECONDS = 120

_LONGEST_DEFINITION, _LONGEST_VALUE = 2**17, 25 * 2**20
_SAMPLES = 100
_HOT_JOURNAL = bytes.fromhex("d9d505f920a163d7")
_IN_USE = "it is in the middle of a change. Stop the bot that uses it, and try again"
_PRAGMAS = "PRAGMA trusted_schema = OFF; PRAGMA cell_size_check = ON; PRAGMA query_only = ON;"
# SQLite goes by the statement and not by `type`, so this leaves out views and virtual tables.
_TABLES = "SELECT name FROM sqlite_schema WHERE sql LIKE 'CREATE TABLE %' AND name NOT LIKE 'sqlite%' LIMIT ?"

_Value: TypeAlias = str | int | float | None


class BadDatabase(Exception):
    """Its text is the cause, for the host. It may quote the file."""


class ForeignDatabase:
    """Only stored values are read. Nothing that the file defines is ever run."""

    def __init__(self, db: Db) -> None:
        self._db, self._deadline = db, time.monotonic() + PATIENCE_SECONDS
        db.text_factory = lambda text: text.decode(errors="replace")  # SQLite does not check its UTF-8
        db.set_progress_handler(self._is_late, 1000)
        db.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, _LONGEST_DEFINITION)
        db.executescript(_PRAGMAS)
        if db.execute("PRAGMA application_id").fetchone() == (APPLICATION_ID,):
            raise BadDatabase(
                "it is blackjack-bot's own. Use `blackjack-bot restore` for a backup,"
                " or import what `blackjack-bot export balances` prints"
            )
        tables = [name for (name,) in db.execute(_TABLES, (MAX_TABLES + 1,))]
        if len(tables) > MAX_TABLES:
            raise BadDatabase(f"it has more than {MAX_TABLES:,} tables")
        self.page_size: int = db.execute("PRAGMA page_size").fetchone()[0]
        db.set_authorizer(_authorize)
        self.columns = {table: columns for table in tables if (columns := self._stored_columns(table))}
        db.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, _LONGEST_VALUE)

    def rows(self, table: str, columns: Sequence[str]) -> Iterator[tuple[_Value, ...]]:
        """A blob comes as None."""
        return self._select(table, columns)

    def samples(self, table: str, column: str) -> list[_Value]:
        """The first values in a column, however many empty cells come before them."""
        name = _quoted(column)
        filled = f"WHERE typeof({name}) NOT IN ('null', 'blob') AND {name} != '' COLLATE BINARY"
        return [value for (value,) in self._select(table, [column], f"{filled} LIMIT {_SAMPLES}")]

    def _select(self, table: str, columns: Sequence[str], which: str = "") -> Iterator[tuple[_Value, ...]]:
        cells = (
            f"CASE typeof({each}) WHEN 'blob' THEN NULL ELSE {each} END" for each in map(_quoted, columns)
        )
        for row in self._db.execute(f"SELECT {', '.join(cells)} FROM {_quoted(table)} NOT INDEXED {which}"):
            if self._is_late():  # the caller's work on a few large rows takes none of SQLite's steps
                raise _too_slow()
            yield row

    def _stored_columns(self, table: str) -> list[str]:
        described = self._db.execute(f"PRAGMA table_xinfo({_quoted(table)})")
        names = (name for _, name, *_, generated in described if not generated)
        return [name for name in names if "\ufffd" not in name]

    def _is_late(self) -> bool:
        return time.monotonic() > self._deadline


@contextmanager
def opened(path: Path) -> Iterator[ForeignDatabase]:
    """Raises `BadDatabase`, also for what goes wrong while the rows are read."""
    path = path.resolve()
    log, journal = (path.with_name(path.name + ending) for ending in ("-wal", "-journal"))
    if not path.is_file():
        raise BadDatabase("it must be given as a file, not through a pipe")
    before = _states(path, log)
    if sum(size for size, _ in before.values()) > MAX_BYTES:
        raise BadDatabase(f"it is larger than {MAX_BYTES // 2**30} GB. Save the table of balances as CSV")
    if _is_hot(journal):
        raise BadDatabase(f"{_IN_USE}. If that bot crashed, start it and stop it once")
    try:
        with ExitStack() as stack:
            uri = f"{path.as_uri()}?mode=ro&immutable=1"
            if log in before:
                # The newest balances are in the log, and reading it in place would write an index.
                copy = Path(stack.enter_context(TemporaryDirectory())) / "copy"
                shutil.copyfile(path, copy)
                shutil.copyfile(log, f"{copy}-wal")
                uri = f"{copy.as_uri()}?mode=ro"
            database = ForeignDatabase(stack.enter_context(closing(sqlite3.connect(uri, uri=True))))
            # SQLite would take the missing part of a last page for zeros.
            if path.stat().st_size % database.page_size:
                raise BadDatabase("it is cut short. Get a whole copy of the file")
            yield database
    except (sqlite3.Error, UnicodeDecodeError) as error:  # SQLite's message may quote bytes of the file
        raise (_explained(error) if _states(path, log) == before else BadDatabase(_IN_USE)) from None
    if _states(path, log) != before:
        raise BadDatabase(_IN_USE)


def _authorize(action: int, first: str | None, second: str | None, _: str | None, view: str | None) -> int:
    allowed = (
        action in (sqlite3.SQLITE_SELECT, sqlite3.SQLITE_READ)
        or (action, second) == (sqlite3.SQLITE_FUNCTION, "typeof")
        or (action, first) == (sqlite3.SQLITE_PRAGMA, "table_xinfo")
    )
    return sqlite3.SQLITE_OK if allowed and view is None else sqlite3.SQLITE_DENY


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""').replace("\0", "") + '"'


def _states(*paths: Path) -> dict[Path, tuple[int, int]]:
    """The size and the time of each that holds anything."""
    found = {path: path.stat() for path in paths if path.is_file()}
    return {path: (each.st_size, each.st_mtime_ns) for path, each in found.items() if each.st_size}


def _is_hot(journal: Path) -> bool:
    """Whether the file holds half of a transaction, which only a writer can undo."""
    if not journal.is_file():
        return False
    with journal.open("rb") as file:
        return file.read(len(_HOT_JOURNAL)) == _HOT_JOURNAL


def _explained(error: Exception) -> BadDatabase:
    match getattr(error, "sqlite_errorcode", None):
        case sqlite3.SQLITE_INTERRUPT:
            return _too_slow()
        case sqlite3.SQLITE_TOOBIG:
            return BadDatabase("it holds a value that is far too long. Save the table of balances as CSV")
        case _:
            return BadDatabase(f"it is damaged ({error})")


def _too_slow() -> BadDatabase:
    return BadDatabase(f"reading it took over {PATIENCE_SECONDS} seconds. Save the table of balances as CSV")
