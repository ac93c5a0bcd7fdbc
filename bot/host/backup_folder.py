"""The folder of automatic backups. Their names are the schedule, so it outlasts a restart."""

import gzip
import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from typing import NamedTuple

from bot.host.safe_files import make_file, sync
from bot.store import copies

_FRONT = 2**20


def stamp(now: float) -> str:
    return f"{datetime.fromtimestamp(now, UTC):%Y%m%d-%H%M%S}"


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

    def place_for(self, now: float) -> Path:
        return self.folder / f"{self.database.stem}-auto-{stamp(now)}.db.gz"

    def listed(self) -> list[tuple[float, Path]]:
        """With their times, oldest first. They may be of any database that has had this name."""
        name = re.compile(rf"{re.escape(self.database.stem)}-auto-(\d{{8}})-(\d{{6}})\.db\.gz")
        found = []
        for path in self.folder.iterdir() if self.folder.is_dir() else ():
            if parts := name.fullmatch(path.name):
                with suppress(ValueError):
                    found.append((datetime.fromisoformat(f"{parts[1]}T{parts[2]}Z").timestamp(), path))
        return sorted(found)

    def own(self) -> Iterator[tuple[float, Path]]:
        """Those that were made of this very database, newest first."""
        if (listed := self.listed()) and (identity := copies.identity(self.database)):
            yield from ((made, path) for made, path in reversed(listed) if _holds(path, identity))

    def is_due(self, now: float, hours: int) -> bool:
        # One dated far ahead, by a clock that was wrong, must not put off all the others.
        return not any(abs(now - made) < hours * 3600 for made, _ in self.own())

    def prune(self, kept: int, newest: Path) -> None:
        others = [path for _, path in self.own() if path != newest]
        for path in others[kept - 1 :]:
            path.unlink(missing_ok=True)


def _holds(backup: Path, identity: bytes) -> bool:
    """The identity is in the first table, which a backup has at its front, so little need be unpacked."""
    try:
        with gzip.open(backup) as file:
            return identity in file.read(_FRONT)
    except (OSError, EOFError, zlib.error):
        return False


def save_undo(database: Path, server: int, csv: bytes, now: float) -> Path:
    """Write them beside the database, never over an earlier file."""
    path = free_name(database, f"replaced-{server}-{stamp(now)}", ".csv")
    make_file(path, like=database)
    path.write_bytes(csv)
    sync(path)
    return path
