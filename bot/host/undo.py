"""Keeping the balances that an import or a reset replaced."""

import os
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from bot.host.ownership import make_file


def save_undo(database: Path, server: int, csv: bytes, now: float) -> Path:
    """Write them beside the database, never over an earlier file."""
    stem = f"replaced-{server}-{datetime.fromtimestamp(now, UTC):%Y%m%d-%H%M%S}"
    names = (f"{stem}-{number}.csv" if number > 1 else f"{stem}.csv" for number in count(1))
    path = next(path for path in map(database.with_name, names) if not path.exists())
    make_file(path, like=database)
    with path.open("wb") as file:
        file.write(csv)
        file.flush()
        os.fsync(file.fileno())
    return path
