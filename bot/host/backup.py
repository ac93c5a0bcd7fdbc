"""Writing a backup: a checked copy of the database, gzipped."""

import gzip
import shutil
import zlib
from pathlib import Path

from rich import filesize

from bot.host import disk
from bot.host.backup_folder import BackupFolder
from bot.host.safe_files import make_file, make_folder, put_in_place, scratch
from bot.store import backup_mark, copies
from bot.store.connection import StorageError
from bot.store.schema import UnfitDatabase

CHUNK = 2**20
GZIP_FAULTS = (gzip.BadGzipFile, EOFError, zlib.error)


class BackupFailed(Exception):
    """Its text names the cause and the cure."""


def write_backup(database: Path, target: Path) -> int:
    """Returns its size. It only reads the database, so the bot may be running."""
    try:
        with scratch(target.parent) as work:
            _require_room(database, work)
            plain, packed = work / "copy.db", work / "copy.db.gz"
            make_file(plain)
            copies.copy(database, plain)
            with copies.blaming(database):
                backup_mark.add(plain)
            copies.require_sound(plain, copy_of=database)
            _pack(plain, packed)
            put_in_place(packed, target)
        return target.stat().st_size
    except UnfitDatabase as error:
        raise BackupFailed(f"{database} is damaged ({error.detail}). Restore an earlier backup.") from error
    except (OSError, StorageError, *GZIP_FAULTS) as error:
        raise _unwritable(target.parent, error) from error


def back_up(backups: BackupFolder, kept: int, now: float) -> tuple[Path, int]:
    """The next automatic backup, and its size. Old ones go only once it is safe on the disk."""
    target = backups.place_for(now)
    try:
        make_folder(backups.folder)
        size = write_backup(backups.database, target)
        backups.prune(kept, target)
    except OSError as error:
        raise _unwritable(backups.folder, error) from error
    return target, size


def is_backup(path: Path) -> bool:
    try:
        with gzip.open(path) as file:
            return file.read(len(copies.HEADER)) == copies.HEADER
    except GZIP_FAULTS:
        return False


def _require_room(database: Path, folder: Path) -> None:
    # The plain copy and the packed one stand side by side for a moment.
    needed = 2 * copies.size(database) + (disk.RESERVE if disk.same_disk(database, folder) else 0)
    if (free := disk.free(folder)) < needed:
        raise BackupFailed(
            f"{folder.parent} has {filesize.decimal(free)} free, and a backup that leaves room for play"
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
