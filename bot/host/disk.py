"""How much room a disk has, and how much of it belongs to play."""

import os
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
    disk = os.statvfs(nearest_existing(path))
    return disk.f_bavail * disk.f_frsize


def same_disk(one: Path, other: Path) -> bool:
    return nearest_existing(one).stat().st_dev == nearest_existing(other).stat().st_dev


def in_words(size: int) -> str:
    if size < MB:
        return f"{size / 1000:.0f} kB"
    return f"{size / MB:.1f} MB" if size < 1000 * MB else f"{size / MB / 1000:,.1f} GB"
