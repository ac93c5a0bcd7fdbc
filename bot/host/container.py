"""Noticing that the database would be thrown away with the container that it is in."""

import os
import re
from pathlib import Path

MOUNTS = Path("/proc/self/mounts")


def in_container() -> bool:
    """The Dockerfile sets this variable, as Podman does."""
    return bool(os.environ.get("container"))  # noqa: SIM112 - that is its name


def missing_volume(database: Path) -> str | None:
    """The cause and the cure."""
    real = database.resolve()
    if not in_container() or _is_on_volume(real):
        return None
    return (
        f"{real} is not on a volume, so all chips will be lost when this container is replaced."
        f" Mount a volume at {real.parent}."
    )


def _is_on_volume(path: Path) -> bool:
    try:
        lines = os.fsdecode(MOUNTS.read_bytes()).splitlines()
    except OSError:  # with no way to tell, raise no alarm
        return True
    kinds = {Path(_unescaped(place)): kind for _, place, kind, *_ in (line.split(" ") for line in lines)}
    holder = next((each for each in (path, *path.parents[:-1]) if each in kinds), None)
    return holder is not None and kinds[holder] != "tmpfs"


def _unescaped(place: str) -> str:
    """The kernel writes a space as \\040."""
    return re.sub(r"\\([0-7]{3})", lambda code: chr(int(code[1], 8)), place)
