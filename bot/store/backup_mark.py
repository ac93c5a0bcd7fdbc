"""The mark that tells a backup from a live database, wherever either file is put."""

from contextlib import closing
from pathlib import Path

from bot.store import meta
from bot.store.connection import Db, open_copy, open_reader

# It takes the place of the registered commands' fingerprint, which every release overwrites when it restores
# a file. Under a key of its own, it would outlast a restore by release 1.0.0 and end open play a second time.
_KEY, _MARK = "commands", "backup"


def add(copy: Path) -> None:
    """When this returns, all of the copy is on the disk."""
    with closing(open_copy(copy)) as db:
        meta.put(db, _KEY, _MARK)


def is_on(path: Path) -> bool:
    with closing(open_reader(path)) as db:
        return bool(meta.get(db, _KEY) == _MARK)


def remove(db: Db) -> None:
    """The commands are then registered afresh, since Discord has those of whichever release ran last."""
    meta.put(db, _KEY, "")
