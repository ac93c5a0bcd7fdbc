"""Noticing that the database was taken from under the running bot, and saving what it still has open."""

import os
from contextlib import suppress
from pathlib import Path

from bot.host.backup_folder import BackupFolder, free_name
from bot.host.retention import stamp
from bot.host.safe_files import make_file, make_folder, put_in_place, scratch
from bot.store import copies
from bot.store.connection import Db, StorageError, empty_log


class OpenFiles:
    """The files that a database had when it was opened. SQLite goes on using them, deleted or not."""

    def __init__(self, database: Path) -> None:
        real = database.resolve()
        self._opened = {path: path.stat() for path in (database, copies.journals(real)[0]) if path.exists()}

    def missing(self) -> Path | None:
        """One that has been deleted, moved or replaced."""
        for path, opened in self._opened.items():
            try:
                if not os.path.samestat(path.stat(), opened):
                    return path
            except (FileNotFoundError, NotADirectoryError):
                return path
            except OSError:  # a disk in trouble, which commits report by themselves
                continue
        return None


def save(db: Db, backups: BackupFolder, now: float) -> Path | None:
    """Copy the database to the first folder that takes it.

    The copy is not marked as a backup: nothing is dealt after it, so its open hands can go on.
    """
    # If the log is still in place, SQLite would apply it to whichever file gets the database's name.
    with suppress(StorageError):
        empty_log(db)
    for folder in _folders(backups):
        with suppress(OSError, StorageError):
            make_folder(folder)
            with scratch(folder) as work:
                make_file(copy := work / "copy.db")
                copies.save_open(db, copy)
                target = free_name(work, f"{backups.database.stem}-rescued-{stamp(now)}", ".db")
                put_in_place(copy, target)
            return target
    return None


def listed(backups: BackupFolder) -> list[Path]:
    """What has been saved so far. The temporary folder is left out, as anyone may put a file there."""
    start = f"{backups.database.stem}-rescued-"
    files = (path for folder in _folders(backups)[:-1] if folder.is_dir() for path in folder.iterdir())
    return sorted({path for path in files if path.name.startswith(start) and path.suffix == ".db"})


def _folders(backups: BackupFolder) -> list[Path]:
    # Under systemd, the bot cannot make its data folder again, and its /tmp ends with it.
    cache = [Path(folder)] if (folder := os.environ.get("CACHE_DIRECTORY")) else []
    own = [] if backups.absence() else [backups.folder]
    return [*own, backups.database.parent, *cache, Path(os.environ.get("TMPDIR", "/tmp"))]
