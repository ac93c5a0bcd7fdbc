"""Telling our database from other files, and bringing it up to date."""

from collections.abc import Sequence
from contextlib import closing
from enum import Enum, auto
from pathlib import Path

from bot.store.connection import Db, StorageError, open_reader, open_writer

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
            _keep_copy(db, path.with_name(f"{path.name}.schema-{found}"))
        migrate(db, found)
    except BaseException:
        db.close()
        raise
    return db


def in_memory() -> Db:
    db = open_writer(":memory:")
    migrate(db)
    return db


def migrate(db: Db, found: int = 0) -> None:
    for number, script in enumerate(MIGRATIONS[found:], start=found + 1):
        db.executescript(f"""
            BEGIN;
            {script.read_text(encoding="utf-8")}
            PRAGMA application_id = {APPLICATION_ID};
            PRAGMA user_version = {number};
            COMMIT;
        """)


def _keep_copy(db: Db, copy: Path) -> None:
    copy.unlink(missing_ok=True)
    copy.touch(mode=0o600)
    db.execute("VACUUM INTO ?", (str(copy),))
