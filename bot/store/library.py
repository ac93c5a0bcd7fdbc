"""The SQLite that this Python was linked with."""

import sqlite3
from contextlib import closing

VERSION = sqlite3.sqlite_version
_OLDEST = (3, 37, 0)  # the first with STRICT tables; an older one calls them a malformed schema
OLDEST = ".".join(map(str, _OLDEST))


def is_fit() -> bool:
    if sqlite3.sqlite_version_info < _OLDEST:
        return False
    with closing(sqlite3.connect(":memory:")) as db:
        try:
            db.execute("SELECT * FROM json_each('[]')")  # a build may leave these out
        except sqlite3.OperationalError:
            return False
    return True
