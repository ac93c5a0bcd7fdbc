"""One writing process for each database."""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bot.host.safe_files import make_file


class InUse(Exception):
    def __init__(self, database: Path) -> None:
        super().__init__(database)
        self.database = database


def lock_file(database: Path) -> Path:
    """A file of its own, because closing any other handle on the database would drop SQLite's locks."""
    real = database.resolve()
    return real.with_name(f"{real.name}.lock")


@contextmanager
def instance_lock(database: Path) -> Iterator[None]:
    """The kernel lets go of it however the process ends."""
    path = lock_file(database)
    make_file(path, like=database)
    with path.open("rb") as handle:
        try:
            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise InUse(database) from None
        yield


def require_idle(database: Path) -> None:
    """Raise InUse if a bot has it now. This makes no file."""
    if lock_file(database).exists():
        with instance_lock(database):
            pass
