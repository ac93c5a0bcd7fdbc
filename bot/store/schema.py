"""Telling our database from other files, and bringing it up to date."""

import logging
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from enum import Enum, auto
from pathlib import Path

from bot.store import backup_mark, restrictions
from bot.store.connection import Db, StorageError, open_reader, open_writer

log = logging.getLogger(__name__)

PROGRESS_SECONDS = 2
APPLICATION_ID = int.from_bytes(b"BJ21")
MIGRATIONS: Sequence[Path] = sorted(Path(__file__).with_name("migrations").glob("*.sql"))


class Unfit(Enum):
    FOREIGN = auto()
    NEWER = auto()
    DAMAGED = auto()


class UnfitDatabase(Exception):
    def __init__(self, path: Path, why: Unfit, detail: str = "") -> None:
        super().__init__(path, why, detail)
        self.path, self.why, self.detail = path, why, detail


def version(path: Path) -> int:
    """The schema version of a file, 0 if it is missing or empty. The file is left untouched."""
    if not path.exists():
        return 0
    try:
        with closing(open_reader(path)) as db:
            application, found, tables = db.execute(
                "SELECT *, (SELECT count(*) FROM sqlite_schema)"
                " FROM pragma_application_id, pragma_user_version"
            ).fetchone()
    except StorageError as error:
        why = {"SQLITE_NOTADB": Unfit.FOREIGN, "SQLITE_CORRUPT": Unfit.DAMAGED}.get(error.sqlite_errorname)
        if why is None:
            raise
        raise UnfitDatabase(path, why, str(error)) from error
    except UnicodeDecodeError as error:  # SQLite's complaint quotes the damaged bytes
        raise UnfitDatabase(path, Unfit.DAMAGED, "its schema cannot be read") from error
    if (application or found or tables) and application != APPLICATION_ID:
        raise UnfitDatabase(path, Unfit.FOREIGN)
    if found > len(MIGRATIONS):
        raise UnfitDatabase(path, Unfit.NEWER, str(found))
    return int(found)


def open_current(path: Path) -> Db:
    """The writing connection, to a file that is made or migrated as needed."""
    found = version(path)
    db = open_writer(path)
    try:
        if 0 < found < len(MIGRATIONS):
            _upgrade(db, found, path.with_name(f"{path.name}.schema-{found}"))
        else:
            migrate(db, found)
    except BaseException:
        db.close()
        raise
    return db


def in_memory() -> Db:
    db = open_writer(":memory:")
    migrate(db)
    return db


def copy_as_current(path: Path, copy: Path) -> None:
    """Migrate a copy, for commands that only read and so must leave an older file as it is."""
    with closing(open_reader(path)) as old, closing(open_writer(copy)) as db:
        old.backup(db)  # page for page, so that damage is not mended on the way
        migrate(db, version(path))


def migrate(db: Db, found: int = 0) -> None:
    """All in one transaction, so that a kill leaves the file as it was."""
    if scripts := [script.read_text(encoding="utf-8") for script in MIGRATIONS[found:]]:
        db.create_function("restriction_key", 3, restrictions.keyed_hash, deterministic=True)
        db.executescript(f"""
            BEGIN;
            {"".join(scripts)}
            PRAGMA application_id = {APPLICATION_ID};
            PRAGMA user_version = {len(MIGRATIONS)};
            COMMIT;
        """)


def _upgrade(db: Db, found: int, copy: Path) -> None:
    with _logging_progress(db, f"Copying the database to {copy}"):
        _keep_copy(db, copy)
    with _logging_progress(db, f"Upgrading the database from schema {found} to {len(MIGRATIONS)}"):
        migrate(db, found)


def _keep_copy(db: Db, copy: Path) -> None:
    """The copy gets its name only when it is whole."""
    part = copy.with_name(f"{copy.name}.part")
    for leftover in (part, part.with_name(f"{part.name}-journal")):
        leftover.unlink(missing_ok=True)
    part.touch(mode=0o600)
    db.execute("VACUUM INTO ?", (str(part),))
    backup_mark.add(part)
    part.replace(copy)


@contextmanager
def _logging_progress(db: Db, step: str) -> Iterator[None]:
    started = reported = time.monotonic()

    def report() -> None:
        nonlocal reported
        if (now := time.monotonic()) - reported >= PROGRESS_SECONDS:
            reported = now
            log.info("%s: %.0f s so far", step, now - started)

    log.info("%s", step)
    db.set_progress_handler(report, 100_000)
    try:
        yield
    finally:
        db.set_progress_handler(None, 0)
    log.info("%s: done in %.1f s", step, time.monotonic() - started)
