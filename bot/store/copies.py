"""Whole database files: copying one, looking it over, and making it stand alone."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from bot.store import audit_queries
from bot.store.connection import Db, StorageError, empty_log, open_reader, open_writer
from bot.store.schema import Unfit, UnfitDatabase

HEADER = b"SQLite format 3\0"
_CONTENT_FAULTS = ("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR", "SQLITE_CONSTRAINT", "SQLITE_TOOBIG")


def journals(path: Path) -> list[Path]:
    """The files in which SQLite may hold part of a database."""
    return [path.with_name(path.name + ending) for ending in ("-wal", "-journal")]


def companions(path: Path) -> list[Path]:
    return [*journals(path), path.with_name(f"{path.name}-shm")]


def size(path: Path) -> int:
    real = path.resolve()
    return sum(part.stat().st_size for part in (real, *journals(real)) if part.exists())


def is_damage(error: BaseException) -> bool:
    """Whether an error can only have come from a damaged file."""
    name = getattr(error, "sqlite_errorname", "")
    # Python's own error about stored text that is not UTF-8 has no name.
    undecodable = isinstance(error, StorageError) and str(error).startswith("Could not decode to UTF-8")
    return undecodable or name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))


@contextmanager
def blaming(path: Path) -> Iterator[None]:
    """Report as damage the errors that come from what a file holds, and not from the disk under it."""
    try:
        yield
    except (StorageError, UnicodeDecodeError) as error:
        # An error without a name is Python's own, about text that it cannot decode.
        if not getattr(error, "sqlite_errorname", "SQLITE_CORRUPT").startswith(_CONTENT_FAULTS):
            raise
        raise UnfitDatabase(path, Unfit.DAMAGED, str(error)) from error


def copy(path: Path, empty_file: Path) -> None:
    """The database as of one moment. It is one statement, as a copy in steps restarts at every commit."""
    with blaming(path), closing(open_reader(path)) as db:
        db.execute("VACUUM INTO ?", (str(empty_file.absolute()),))


def require_sound(path: Path, *, copy_of: Path | None = None) -> None:
    blamed = copy_of or path
    with blaming(blamed), closing(open_reader(path)) as db:
        found = list(audit_queries.damage(db))
    if found:
        raise UnfitDatabase(blamed, Unfit.DAMAGED, found[0].splitlines()[-1])


def fold_journal(path: Path) -> bool:
    """Move the log into the file itself; False if a reader is in the way. Take the instance lock first."""
    # A file too damaged to open has nothing that folding could save.
    with suppress(UnfitDatabase), blaming(path), closing(open_writer(path)) as db:
        return empty_log(db)
    return True


def is_blank(db: Db) -> bool:
    """Nobody has played, and no moderator has set anything."""
    sql = "SELECT 1 FROM wallets UNION ALL SELECT 1 FROM servers UNION ALL SELECT 1 FROM restrictions LIMIT 1"
    return db.execute(sql).fetchone() is None
