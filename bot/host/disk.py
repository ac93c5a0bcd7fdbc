"""How much room a disk has, and how much of it belongs to play."""

import shutil
from pathlib import Path

MB = 10**6
RESERVE = 64 * MB
"""What a backup must leave free on the database's disk."""
LOW = 256 * MB
"""Under this the host is warned, while there is still time."""


def nearest_existing(path: Path) -> Path:
    """The path, or the closest folder above it: either is on the disk where it would be made."""
    real = path.resolve()
    return next(each for each in (real, *real.parents) if each.exists())


def free(path: Path) -> int:
    return shutil.disk_usage(nearest_existing(path)).free


def same_disk(one: Path, other: Path) -> bool:
    return nearest_existing(one).stat().st_dev == nearest_existing(other).stat().st_dev
