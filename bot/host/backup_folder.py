"""The folder of automatic backups. Their names are the schedule, so it outlasts a restart."""

import gzip
import os
import zlib
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import NamedTuple

from bot.host import disk, mounts
from bot.host.retention import HOUR, Backup, BackupKind, Schedule, stamp
from bot.host.safe_files import make_file, sync
from bot.store import copies

_FRONT = 2**20


def free_name(beside: Path, stem: str, suffix: str = "") -> Path:
    """A name in the same folder that nothing has yet."""
    names = (stem + f"-{number}" * (number > 1) + suffix for number in count(1))
    return next(path for path in map(beside.with_name, names) if not path.exists())


class BackupFolder(NamedTuple):
    database: Path
    folder: Path

    @classmethod
    def of(cls, database: Path, folder: Path | None) -> "BackupFolder":
        return cls(database.absolute(), (folder or database.parent / "backups").absolute())

    def path_of(self, backup: Backup) -> Path:
        return self.folder / backup.name

    def absence(self) -> str | None:
        """Why the folder must not be made or used: it would not be on the disk that the host meant."""
        if unmounted := mounts.unmounted(self.folder):
            return unmounted
        if os.path.lexists(self.folder) or self.folder.parent in (self.database.parent, Path.cwd()):
            return None
        return f"{self.folder} does not exist. Mount its disk, or make the folder, or change backup_folder."

    def listed(self) -> list[Backup]:
        """Newest first. They may be of any database that has had this name."""
        found = (Backup.named(path.name) for path in (self.folder.iterdir() if self.folder.is_dir() else ()))
        return sorted((each for each in found if each and each.stem == self.database.stem), reverse=True)

    def own(self) -> Iterator[Backup]:
        """Those that were made of this very database, newest first."""
        if (listed := self.listed()) and (identity := copies.identity(self.database)):
            yield from (each for each in listed if is_backup_of(self.path_of(each), identity))

    def is_overdue(self, now: float, hours: int) -> bool:
        # One dated far ahead, by a clock that was wrong, must not put off all the others.
        return not any(
            each.series is BackupKind.DAILY and abs(now - each.made) < hours * HOUR for each in self.own()
        )

    def due(self, now: float, hours: int, played_at: float) -> BackupKind | None:
        if self.is_overdue(now, hours):
            return BackupKind.DAILY
        good = (each.made for each in self.own() if each.series is not BackupKind.UNBALANCED)
        last = next((made for made in good if made < now + HOUR), 0)
        return BackupKind.HOURLY if now - last >= HOUR and played_at >= last else None

    def prune(self, schedule: Schedule, newest: Backup) -> None:
        for each in schedule.outlived(self.own(), newest):
            self.path_of(each).unlink(missing_ok=True)

    def make_room(self, wanted: int) -> None:
        """Hourly backups give way, from the oldest, until this much is free. The newest backup stays."""
        if disk.free(self.folder) >= wanted:
            return
        good = [each for each in self.own() if each.series is not BackupKind.UNBALANCED]
        for each in reversed(good[1:]):
            if each.series is BackupKind.HOURLY and disk.free(self.folder) < wanted:
                self.path_of(each).unlink(missing_ok=True)


def is_backup_of(file: Path, identity: bytes) -> bool:
    """The identity is in the first table, which a backup has at its front, so little need be unpacked."""
    try:
        with gzip.open(file) as unpacked:
            return identity in unpacked.read(_FRONT)
    except (OSError, EOFError, zlib.error):
        return False


def save_undo(database: Path, server: int, csv: bytes, now: float) -> Path:
    """Write the balances that an import replaces beside the database, never over an earlier file."""
    path = free_name(database, f"replaced-{server}-{stamp(now)}", ".csv")
    make_file(path, like=database)
    path.write_bytes(csv)
    sync(path)
    return path
