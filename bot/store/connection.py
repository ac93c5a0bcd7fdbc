"""Connections and transactions."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeAlias

Db: TypeAlias = sqlite3.Connection
StorageError: TypeAlias = sqlite3.Error

# On macOS a plain fsync leaves the data in the drive's cache. Elsewhere `fullfsync` does nothing.
_WRITER_PRAGMAS = """
    PRAGMA fullfsync = ON;
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = FULL;
    PRAGMA foreign_keys = ON;
    PRAGMA secure_delete = ON;
    PRAGMA journal_size_limit = 16777216;
"""


def open_writer(path: Path | str) -> Db:
    """The one connection that may write. Take the instance lock first."""
    # The event loop and aiosqlite's thread take turns on it, never both at once.
    db = sqlite3.connect(path, isolation_level=None, check_same_thread=False, timeout=0.5)
    try:
        db.executescript(_WRITER_PRAGMAS)
    except StorageError:
        db.close()
        raise
    return db


def open_copy(path: Path) -> Db:
    """For writing to a copy that is not yet in use. It stays one file, with no write-ahead log."""
    db = sqlite3.connect(path, isolation_level=None)
    db.execute("PRAGMA fullfsync = ON")
    return db


def open_reader(path: Path) -> Db:
    """Read-only, since some SQLite builds can corrupt a file that two connections checkpoint."""
    uri = f"{path.absolute().as_uri()}?mode=ro"
    return sqlite3.connect(uri, uri=True, isolation_level=None, check_same_thread=False)


def empty_log(db: Db) -> bool:
    """Move the write-ahead log into the file and cut it to nothing. False if a reader still needs it."""
    busy, _, _ = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    return not busy


@contextmanager
def snapshot(db: Db) -> Iterator[Db]:
    """Reads that all see the same moment."""
    db.execute("BEGIN")
    try:
        yield db
    finally:
        db.rollback()


@contextmanager
def savepoint(db: Db) -> Iterator[Db]:
    """One use case: all of it or none. Outside a transaction, leaving it commits."""
    db.execute("SAVEPOINT use_case")
    try:
        yield db
    except BaseException:
        # A full disk may have rolled the whole transaction back already.
        if db.in_transaction:
            roll_back(db)
        raise
    finally:
        if db.in_transaction:
            db.execute("RELEASE use_case")


def roll_back(db: Db) -> None:
    """Undo what the use case has done so far, and leave its savepoint open."""
    db.execute("ROLLBACK TO use_case")
