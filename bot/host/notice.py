"""When the owner was last told of trouble."""

import os
from contextlib import suppress
from pathlib import Path

from bot.casino.house import DAY
from bot.host.ownership import make_file


class LastNotice:
    """Kept as the date of an empty file, which can still be changed when the disk is full."""

    def __init__(self, database: Path) -> None:
        self._path = database.with_name(f"{database.name}.notice")
        try:
            self._at = self._path.stat().st_mtime
        except OSError:
            self.mark(0)  # made now, while there is room

    def is_recent(self, now: float) -> bool:
        return abs(now - self._at) < DAY

    def mark(self, now: float) -> None:
        self._at = now
        with suppress(OSError):
            make_file(self._path)
            os.utime(self._path, (now, now))
