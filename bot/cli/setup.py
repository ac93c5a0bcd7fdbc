"""What commands do first: read the settings and open the database, or say why they cannot."""

import os
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from bot import config
from bot.casino.house import Desk
from bot.casino.runner import reading
from bot.cli.exits import Status, stop
from bot.config import BadSettings, Config
from bot.host.lock import InUse, instance_lock
from bot.host.ownership import make_file
from bot.store import schema
from bot.store.connection import Db, StorageError
from bot.store.schema import Unfit, UnfitDatabase


def settings() -> Config:
    try:
        return config.load(os.environ)
    except BadSettings as error:
        stop(Status.BAD_SETTINGS, str(error))


def unfit(error: UnfitDatabase) -> str:
    cause = {
        Unfit.FOREIGN: "is not a blackjack-bot database",
        Unfit.NEWER: f"is from a newer release (schema {error.detail}); upgrade blackjack-bot",
        Unfit.DAMAGED: f"is damaged ({error.detail}); restore a backup",
    }[error.why]
    return f"{error.path.absolute()} {cause}. It was not touched."


@contextmanager
def database_faults(path: Path) -> Iterator[None]:
    """Turn what can go wrong with the file into a cause and a status."""
    try:
        yield
    except InUse:
        stop(
            Status.BAD_INPUT, f"{path.absolute()} is in use by a running blackjack-bot. Stop that one first."
        )
    except UnfitDatabase as error:
        stop(Status.BAD_SETTINGS, unfit(error))
    except (PermissionError, NotADirectoryError, IsADirectoryError) as error:
        stop(
            Status.BAD_SETTINGS,
            f"{error.filename}: {error.strerror}. Check the database setting and who owns it.",
        )
    except BrokenPipeError:
        raise
    except (StorageError, OSError) as error:
        stop(Status.FAILED, f"{path.absolute()} cannot be used: {error}.")


@contextmanager
def claimed(path: Path) -> Iterator[None]:
    """The sole right to write a database, which is made if need be. The host is told which file it is."""
    with database_faults(path):
        if path.is_dir():
            raise IsADirectoryError(0, "That is a folder, not a file", str(path.absolute()))
        with instance_lock(path):
            new = schema.version(path) == 0
            make_file(path)
            print(f"{'Making a new database' if new else 'Database'}: {path.resolve()}", file=sys.stderr)
            yield


@contextmanager
def writer(path: Path) -> Iterator[Db]:
    with claimed(path), closing(schema.open_current(path)) as db:
        yield db


@contextmanager
def reader(settings: Config) -> Iterator[Desk]:
    """A read-only desk, which works beside a running bot."""
    path = settings.database
    with database_faults(path):
        found = schema.version(path)
        if not found:
            stop(
                Status.BAD_INPUT, f"There is no database at {path.absolute()}. `blackjack-bot run` makes one."
            )
        if found < len(schema.MIGRATIONS):
            stop(
                Status.BAD_INPUT,
                f"{path.absolute()} is from an older release. `blackjack-bot run` upgrades it.",
            )
        with reading(settings.house(), path) as desk:
            yield desk
