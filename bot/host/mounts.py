"""Noticing that a path is not on a disk that lasts, or not on the one that the host meant."""

import os
import re
from pathlib import Path

MOUNTED = Path("/proc/self/mounts")
CONFIGURED = Path("/etc/fstab")
_OVERRULE = "If that disk does last, set disk_lasts = true, or the variable BLACKJACK_DISK_LASTS=true."


def in_our_image() -> bool:
    """The Dockerfile sets this. Of anybody else's container, the bot cannot tell whether it is kept."""
    return bool(os.environ.get("IN_BLACKJACK_IMAGE"))


def on_railway() -> bool:
    return any(name.startswith(("RAILWAY_PROJECT", "RAILWAY_ENVIRONMENT")) for name in os.environ)


def wiped(database: Path) -> str | None:
    """The cause and the cure, on a platform that is known to throw the database's disk away."""
    real = database.resolve()
    if os.environ.get("DYNO"):
        return (
            f"Heroku erases its disk every day, and all the chips in {real} with it."
            f" Use a host that has volumes; docs/other-hosts.md names some. {_OVERRULE}"
        )
    volume = os.environ.get("RAILWAY_VOLUME_MOUNT_PATH")
    if (
        not (in_our_image() or on_railway())
        or _is_on_volume(real)
        or (volume and real.is_relative_to(volume))
    ):
        return None
    cure = f"Set BLACKJACK_DATABASE to a file in {volume}." if volume else f"Mount a volume at {real.parent}."
    return (
        f"{real} is not on a volume, so all the chips would be lost when this container is replaced."
        f" {cure} {_OVERRULE}"
    )


def unmounted(path: Path) -> str | None:
    """The cause and the cure, if the path belongs on a disk that /etc/fstab lists and that is not there."""
    real, mounted, configured = path.resolve(), _kinds(MOUNTED), _kinds(CONFIGURED)
    for place in (real, *real.parents[:-1]):
        if mounted and place in configured and place not in mounted:
            return f"{real} belongs on the disk at {place}, which is not mounted. Mount it."
    return None


def _is_on_volume(path: Path) -> bool:
    if not (kinds := _kinds(MOUNTED)):  # with no way to tell, raise no alarm
        return True
    holder = next((each for each in (path, *path.parents[:-1]) if each in kinds), None)
    return holder is not None and kinds[holder] != "tmpfs"


def _kinds(table: Path) -> dict[Path, str]:
    """The kind of file system at each mount point."""
    try:
        rows = [line.split() for line in os.fsdecode(table.read_bytes()).splitlines()]
    except OSError:
        return {}
    return {Path(_unescaped(row[1])): row[2] for row in rows if len(row) > 2 and not row[0].startswith("#")}


def _unescaped(place: str) -> str:
    """A space is written as \\040."""
    return re.sub(r"\\([0-7]{3})", lambda code: chr(int(code[1], 8)), place)
