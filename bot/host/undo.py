"""Keeping the balances that an import or a reset replaced."""

import os
from pathlib import Path

from bot.host.ownership import make_file
from bot.host.shelf import free_name, stamp


def save_undo(database: Path, server: int, csv: bytes, now: float) -> Path:
    """Write them beside the database, never over an earlier file."""
    path = free_name(database, f"replaced-{server}-{stamp(now)}", ".csv")
    make_file(path, like=database)
    with path.open("wb") as file:
        file.write(csv)
        file.flush()
        os.fsync(file.fileno())
    return path
