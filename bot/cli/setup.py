"""What commands do first: read the settings and open the database, or say why they cannot."""

import logging
import os
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path

from bot import config
from bot.casino.transaction import Transaction, reading
from bot.cli import installation, lost_database
from bot.cli.output import Status, held_back, stop, tell
from bot.config import Config
from bot.config.sources import BadSettings
from bot.host import diagnosis, mounts
from bot.host.backup_folder import free_name
from bot.host.lock import InUse, instance_lock
from bot.host.retention import stamp
from bot.host.safe_files import make_file, scratch
from bot.store import backup_mark, copies, schema
from bot.store.connection import Db, StorageError
from bot.store.schema import Unfit, UnfitDatabase

TOKEN_PLACE = (
    f"It goes in DISCORD_TOKEN in .env, or for the service in discord_token in {installation.SERVICE_CONFIG}."
)
TOKEN_REJECTED = (
    "Discord rejected the token. Get a new one with Reset Token on the Bot page at"
    f" https://discord.com/developers/applications. {TOKEN_PLACE}"
)
_USE_THE_SERVICE = (
    "The bot is installed as a service on this machine. Use `sudo blackjack-bot COMMAND` for its database,"
    " and `sudo systemctl start blackjack-bot` to run it."
)


def settings() -> Config:
    """Every command that opens a database starts here, so SQLite itself is checked too."""
    if objection := diagnosis.unfit_library():
        stop(Status.BAD_SETTINGS, objection)
    try:
        loaded = config.load(os.environ)
    except BadSettings as error:
        cause = error.__cause__
        shut_out = isinstance(cause, PermissionError) and cause.filename == str(installation.SERVICE_CONFIG)
        stop(Status.BAD_SETTINGS, f"{error} {_USE_THE_SERVICE}" if shut_out else str(error))
    except OSError as error:  # a folder that this user may not look into
        stop(Status.BAD_SETTINGS, f"{Path(error.filename).absolute()} cannot be read: {error.strerror}.")
    if not installation.is_the_service():
        return loaded
    # The service starts in its own folder, and `sudo blackjack-bot` wherever the host happens to be.
    backups = loaded.backup_folder and installation.SERVICE_DATA / loaded.backup_folder
    return replace(loaded, database=installation.SERVICE_DATA / loaded.database, backup_folder=backups)


def unfit(error: UnfitDatabase) -> str:
    cause = {
        Unfit.FOREIGN: "is not a blackjack-bot database",
        Unfit.NEWER: f"is from a newer release (schema {error.detail}); upgrade blackjack-bot",
        Unfit.DAMAGED: f"is damaged ({error.detail}); restore a backup",
    }[error.why]
    return f"{error.path.absolute()} {cause}. It was not touched."


@contextmanager
def database_faults(path: Path, *, if_lasting: Status = Status.FAILED) -> Iterator[None]:
    """Turn what can go wrong with the file into a cause and a status."""
    try:
        yield
    except InUse as error:
        stop(
            Status.BAD_INPUT,
            f"{error.database.absolute()} is in use by a running blackjack-bot. Stop that one first.",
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
        cause = f"{path.absolute()} cannot be used: {error}. {diagnosis.cause_and_cure(error) or ''}"
        stop(if_lasting if diagnosis.is_lasting(error) else Status.FAILED, cause.rstrip())


def require_not_folder(path: Path) -> None:
    if path.is_dir():
        raise IsADirectoryError(0, "That is a folder, not a file", str(path.absolute()))


def require_database(path: Path) -> int:
    """Its schema version."""
    require_not_folder(path)
    if not (found := schema.version(path)):
        cure = (
            _USE_THE_SERVICE if installation.is_beside_the_service(path) else "`blackjack-bot run` makes one."
        )
        stop(Status.BAD_INPUT, f"There is no database at {path.absolute()}. {cure}")
    return found


def warnings(settings: Config) -> Iterator[str]:
    if settings.warning:
        yield settings.warning
    if settings.start_afresh and settings.database.exists():
        yield "start_afresh has done its work. Remove it, so that a lost database is noticed."


def is_first_start(settings: Config) -> bool:
    """Whether a new database would be made, without the host's having asked for one."""
    path = settings.database
    with database_faults(path, if_lasting=Status.BAD_SETTINGS):
        require_not_folder(path)
        # Beside another file's log, a sound database would look damaged.
        return not (settings.start_afresh or copies.has_foreign_log(path.resolve()) or schema.version(path))


@contextmanager
def claimed(settings: Config) -> Iterator[None]:
    """The sole right to write a database, which is made if need be. The host is told which file it is."""
    path = settings.database
    with database_faults(path, if_lasting=Status.BAD_SETTINGS):
        require_not_folder(path)
        if blocked := mounts.unmounted(path) or diagnosis.unwritable_database(path):
            stop(Status.BAD_SETTINGS, blocked)
        with instance_lock(path):
            _set_aside_foreign_log(path.resolve())
            new = schema.version(path) == 0
            make_file(path.resolve())
            print(f"{'Making a new database' if new else 'Database'}: {path.resolve()}", file=sys.stderr)
            if installation.is_beside_the_service(path):
                print(f"That is not the service's database. {_USE_THE_SERVICE}", file=sys.stderr)
            if not new and backup_mark.is_on(path):
                _put_backup_into_use(settings)
            yield


def refuse_if_backups_remain(settings: Config) -> None:
    if is_first_start(settings) and (sign := lost_database.in_backups(settings)):
        stop(Status.BAD_SETTINGS, lost_database.ways_out(settings, sign))


def _set_aside_foreign_log(path: Path) -> None:
    if copies.has_foreign_log(path):
        log = copies.journals(path)[0]
        kept = log.rename(free_name(path, f"replaced-{stamp(time.time())}-wal"))
        tell(f"{log} belonged to the database that was there before. It is now {kept}", logging.WARNING)


def _put_backup_into_use(settings: Config) -> None:
    from bot.cli import restore_report  # seldom needed, so kept out of the running bot
    from bot.host import restore

    path = settings.database.resolve()
    try:
        _, ended = restore.put_into_use(settings.house(), path)
    except restore.WrongBooks:
        stop(
            Status.BAD_SETTINGS,
            f"{path} is a backup that fails `blackjack-bot audit`. Restore an earlier one, or move this one"
            " elsewhere and run `blackjack-bot restore --despite-books` on it.",
        )
    report = restore_report.after(ended, None)
    tell(f"That file is a backup, so it is treated as restored.\n{report}", logging.WARNING)


@contextmanager
def writer(settings: Config) -> Iterator[Db]:
    refuse_if_backups_remain(settings)
    with claimed(settings), closing(schema.open_current(settings.database)) as db:
        yield db


@contextmanager
def readable(settings: Config) -> Iterator[Path]:
    """The database, or a migrated copy of an older one."""
    path = settings.database
    with database_faults(path):
        if require_database(path) == len(schema.MIGRATIONS):
            yield path
            return
        print(f"{path} is from an older release, so an upgraded copy of it is read.", file=sys.stderr)
        folder = path.resolve().parent
        with scratch(folder if os.access(folder, os.W_OK) else Path(tempfile.gettempdir())) as work:
            schema.copy_as_current(path, work / path.name)
            yield work / path.name


@contextmanager
def reader(settings: Config) -> Iterator[Transaction]:
    """A read-only transaction, which works beside a running bot.

    The bot's write-ahead log grows for as long as it lasts. So what is printed in it comes out only
    afterwards, when a paused pager holds nothing up.
    """
    with readable(settings) as path, held_back(), reading(settings.house(), path) as tx:
        yield tx
