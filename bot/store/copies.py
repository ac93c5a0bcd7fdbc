"""Whole database files: copying one, looking it over, and making it stand alone."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from bot.store import audit_queries, meta
from bot.store.connection import Db, StorageError, empty_log, open_copy, open_reader, open_writer
from bot.store.schema import Unfit, UnfitDatabase, version

HEADER = b"SQLite format 3\0"
_CONTENT_FAULTS = ("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR", "SQLITE_CONSTRAINT", "SQLITE_TOOBIG")


def journals(path: Path) -> list[Path]:
    """The files in which SQLite may hold part of a database."""
    return [path.with_name(path.name + ending) for ending in ("-wal", "-journal")]


def companions(path: Path) -> list[Path]:
    return [*journals(path), path.with_name(f"{path.name}-shm")]


def has_foreign_log(path: Path) -> bool:
    """Whether the write-ahead log beside a file was left by another. Call it with no connection open."""
    log = journals(path)[0]
    if not (path.exists() and log.exists() and log.stat().st_size):
        return False
    with path.open("rb") as file:
        header = file.read(20)
    # A backup is not in write-ahead mode until it is used, but SQLite would apply the log all the same.
    return header.startswith(HEADER) and header[18:] == b"\1\1"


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


def identity(path: Path) -> bytes | None:
    """Random bytes that a database shares with its backups, and with no other. None if there is none yet."""
    if not version(path):
        return None
    with closing(open_reader(path)) as db:
        key: bytes | None = meta.get(db, "restriction_key") or meta.get(db, "hold_key")  # as schema 1 had it
    return key


def save_open(db: Db, empty_file: Path) -> None:
    """Copy a database through a connection, which still has it after its file is deleted."""
    with closing(open_copy(empty_file)) as copy:
        db.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")  # so that `has_foreign_log` protects it too


def is_blank(db: Db) -> bool:
    """Nobody has played, and no moderator has set anything."""
    sql = "SELECT 1 FROM wallets UNION ALL SELECT 1 FROM servers UNION ALL SELECT 1 FROM restrictions LIMIT 1"
    return db.execute(sql).fetchone() is None


def played_at(db: Db) -> int:
    """When chips last moved, or somebody last changed something else that a backup should hold."""
    sql = """
        SELECT max(
            coalesce((SELECT at FROM ledger ORDER BY id DESC LIMIT 1), 0),
            coalesce((SELECT at FROM receipts ORDER BY id DESC LIMIT 1), 0)
        )
    """
    return int(db.execute(sql).fetchone()[0])
