"""The mark that tells a backup from a live database, wherever either file is put."""

from contextlib import closing
from pathlib import Path

from bot.store import meta
from bot.store.connection import Db, open_copy, open_reader

_KEY = "backup"
_KEY_IN_SCHEMA_2 = "commands"
"""There its value is the word "backup". A file is looked at before it is migrated, so this is read too."""


def add(copy: Path) -> None:
    """When this returns, all of the copy is on the disk."""
    with closing(open_copy(copy)) as db:
        (schema,) = db.execute("PRAGMA user_version").fetchone()
        # A copy from before an upgrade is for the earlier release, which has to recognise it.
        meta.put(db, *((_KEY, 1) if schema > 2 else (_KEY_IN_SCHEMA_2, _KEY)))


def is_on(path: Path) -> bool:
    with closing(open_reader(path)) as db:
        return bool(meta.get(db, _KEY) or meta.get(db, _KEY_IN_SCHEMA_2) == _KEY)


def remove(db: Db) -> None:
    db.execute("DELETE FROM meta WHERE key IN (?, ?)", (_KEY, _KEY_IN_SCHEMA_2))
