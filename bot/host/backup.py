"""Writing a backup: a copy of the database, checked as `restore` would check it, and gzipped."""

import gzip
import shutil
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from rich import filesize

from bot.casino.admin.audit import audit
from bot.casino.transaction import House, Transaction
from bot.host import disk, leftovers
from bot.host.backup_folder import BackupFolder
from bot.host.retention import Backup, BackupKind, Schedule
from bot.host.safe_files import make_file, make_folder, put_in_place, scratch
from bot.store import backup_mark, copies, schema
from bot.store.connection import StorageError, open_writer
from bot.store.schema import UnfitDatabase

CHUNK = 2**20
GZIP_FAULTS = (gzip.BadGzipFile, EOFError, zlib.error)


class BackupFailed(Exception):
    """Its text names the cause and the cure."""


class WrittenBackup(NamedTuple):
    path: Path
    size: int
    trouble: str | None
    """Why `restore` would refuse it."""
    removed: tuple[Path, ...] = ()
    """Old copies that it has made needless."""


def write_backup(database: Path, target: Path) -> WrittenBackup:
    """It only reads the database, so the bot may be running."""
    with _packed(database, target.parent) as (packed, balances):
        if not balances and target.exists() and target.stat().st_size:
            raise BackupFailed(f"the books do not balance, so {target} was not replaced. Name a new file.")
        return _placed(packed, target, balances)


def back_up(backups: BackupFolder, series: BackupKind, schedule: Schedule, now: float) -> WrittenBackup:
    """The next automatic backup. Old ones go only once it is safe on the disk."""
    if absence := backups.absence():
        raise BackupFailed(absence)
    try:
        make_folder(backups.folder)
        backups.make_room(_room_needed(backups.database, backups.folder))
        with _packed(backups.database, backups.folder) as (packed, balances):
            made = Backup(int(now), series if balances else BackupKind.UNBALANCED, backups.database.stem)
            written = _placed(packed, backups.path_of(made), balances)
        # The usual folder still has those that were made before the host chose another.
        for folder in {backups, BackupFolder.of(backups.database, None)}:
            folder.prune(schedule, made)
        return written._replace(
            removed=tuple(leftovers.remove_old(backups.database, now) if balances else ())
        )
    except OSError as error:
        raise _unwritable(backups.folder, error) from error


@contextmanager
def _packed(database: Path, folder: Path) -> Iterator[tuple[Path, bool]]:
    """A finished backup under a passing name, and whether its books balance."""
    try:
        with scratch(folder) as work:
            _require_room(database, folder)
            plain, packed = work / "copy.db", work / "copy.db.gz"
            make_file(plain)
            copies.copy(database, plain)
            with copies.blaming(database):
                backup_mark.add(plain)
                copies.require_sound(plain, copy_of=database)
                _pack(plain, packed)
                balances = _books_balance(plain)
            yield packed, balances
    except UnfitDatabase as error:
        raise BackupFailed(f"{database} is damaged ({error.detail}). Restore an earlier backup.") from error
    except (OSError, StorageError, *GZIP_FAULTS) as error:
        raise _unwritable(folder, error) from error


def _books_balance(copy: Path) -> bool:
    """The copy is changed, if it is of an older schema."""
    found = schema.version(copy)
    with closing(open_writer(copy)) as db:
        schema.migrate(db, found)
        return not audit(Transaction(House(), db)).wrong


def _placed(packed: Path, target: Path, balances: bool) -> WrittenBackup:
    put_in_place(packed, target)
    trouble = (
        f"The books do not balance, so `restore` takes the backup {target} only with --despite-books."
        " Keep the earlier backups, and run `blackjack-bot audit` to see what is wrong."
    )
    return WrittenBackup(target, target.stat().st_size, None if balances else trouble)


def _room_needed(database: Path, folder: Path) -> int:
    # The plain copy and the packed one stand side by side for a moment.
    return 2 * copies.size(database) + (disk.RESERVE if disk.same_disk(database, folder) else 0)


def _require_room(database: Path, folder: Path) -> None:
    if (free := disk.free(folder)) < (needed := _room_needed(database, folder)):
        raise BackupFailed(
            f"{folder} has {filesize.decimal(free)} free, and a backup that leaves room for play"
            f" needs {filesize.decimal(needed)}. Free some space, or back up to another disk."
        )


def _pack(plain: Path, packed: Path) -> None:
    make_file(packed)
    with plain.open("rb") as source, gzip.open(packed, "wb", compresslevel=3) as file:
        shutil.copyfileobj(source, file, CHUNK)
    with gzip.open(packed) as written:
        while written.read(CHUNK):  # gzip compares its checksum at the end
            pass


def _unwritable(folder: Path, error: Exception) -> BackupFailed:
    cause = getattr(error, "strerror", None) or error
    return BackupFailed(
        f"{folder} cannot take it: {cause}. Check that folder's disk and who may write to it."
    )
