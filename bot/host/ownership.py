"""Making files that the service can still use, even when a command ran under sudo."""

import os
from contextlib import suppress
from pathlib import Path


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
