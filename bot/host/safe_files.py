"""Making files that the service can use even after sudo, and whose names never stand for half of one."""

import fcntl
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_PREFIX = ".blackjack-scratch-"


@contextmanager
def scratch(inside: Path) -> Iterator[Path]:
    """A private folder that is removed afterwards, or by the next caller if this process is killed."""
    _clear_abandoned(inside)
    folder = Path(tempfile.mkdtemp(prefix=_PREFIX, dir=inside))
    try:
        with _opened(folder) as handle:
            with suppress(OSError):  # some network shares cannot lock a folder
                fcntl.flock(handle, fcntl.LOCK_EX)
            take_owner(folder, inside)
            yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def put_in_place(finished: Path, target: Path) -> None:
    """After a power cut, the target is either what it was or all of `finished`."""
    sync(finished)
    finished.replace(target)
    sync(target.parent)


def sync(path: Path) -> None:
    with _opened(path) as handle:
        os.fsync(handle)
        # On macOS, only this empties the drive's own cache.
        if full_sync := getattr(fcntl, "F_FULLFSYNC", None):
            with suppress(OSError):  # network shares do not offer it
                fcntl.fcntl(handle, full_sync)


def _clear_abandoned(inside: Path) -> None:
    for folder in inside.glob(f"{_PREFIX}*"):
        # An empty one may be a moment old and not locked yet.
        with suppress(OSError), _opened(folder) as handle:
            if any(folder.iterdir()):
                fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
                shutil.rmtree(folder)


@contextmanager
def _opened(path: Path) -> Iterator[int]:
    handle = os.open(path, os.O_RDONLY)
    try:
        yield handle
    finally:
        os.close(handle)


def make_folder(folder: Path) -> None:
    if not folder.exists():
        make_folder(folder.parent)
        with suppress(FileExistsError):
            folder.mkdir(mode=0o700)
            take_owner(folder, folder.parent)


def make_file(path: Path, like: Path | None = None) -> None:
    """Create a private, empty file unless there is one. It belongs to whoever owns `like`, or its folder."""
    if not path.exists():
        make_folder(path.parent)
        # Exclusive, so that root never creates and gives away a file at the far end of a link.
        with suppress(FileExistsError):
            path.touch(mode=0o600, exist_ok=False)
            take_owner(path, like if like and like.exists() else path.parent)


def take_owner(path: Path, model: Path) -> None:
    if os.geteuid() == 0:
        owner = model.stat()
        # Network shares and FAT sticks refuse this even to root.
        with suppress(PermissionError):
            os.chown(path, owner.st_uid, owner.st_gid, follow_symlinks=False)
