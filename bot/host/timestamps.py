"""Moments that the bot notes beside its database, for its next start and for other processes to read."""

import os
from contextlib import suppress
from pathlib import Path

from bot.host.safe_files import make_file


class Timestamp:
    """Kept as the date of an empty file, which can still be changed when the disk is full."""

    def __init__(self, database: Path, name: str) -> None:
        real = database.resolve()
        self._database, self._path = real, real.with_name(f"{real.name}.{name}")

    def read(self) -> float | None:
        try:
            return self._path.stat().st_mtime
        except OSError:
            return None

    def write(self, moment: float) -> None:
        with suppress(OSError):
            make_file(self._path, like=self._database)
            os.utime(self._path, (moment, moment))

    def prepare(self) -> float:
        """Make the file now, while there is room. Returns its moment, which is 0 until one is written."""
        if (moment := self.read()) is None:
            self.write(0)
        return moment or 0
