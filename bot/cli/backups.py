"""`backup`"""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer
from rich import filesize

from bot.cli import setup
from bot.cli.output import Status, stop, working
from bot.host.backup import BackupFailed, write_backup
from bot.host.backup_folder import is_backup_of
from bot.host.lock import lock_file
from bot.store import copies


def backup(file: Annotated[Path, typer.Argument(help="The file to write, such as chips.db.gz.")]) -> None:
    """Write a checked, gzipped copy of the database. The bot may be running."""
    database = setup.settings().database.absolute()
    with setup.database_faults(database):
        setup.require_database(database)
    try:
        target = file.resolve()
        if objection := _objection_to_target(target, database.resolve()):
            stop(Status.BAD_INPUT, f"{target} {objection}. Nothing was written.")
        with working("Backing up"):
            written = write_backup(database, target)
    except (OSError, RuntimeError) as error:  # a loop of links is a RuntimeError
        stop(Status.BAD_INPUT, f"{file} cannot be written: {getattr(error, 'strerror', error)}.")
    except BackupFailed as error:
        stop(Status.FAILED, f"The backup failed: {error}")
    print(f"Backed up {database} to {target} ({filesize.decimal(written.size)}, gzip).")
    if written.trouble:
        stop(Status.FAILED, written.trouble)


def _objection_to_target(target: Path, database: Path) -> str | None:
    if target in (database, lock_file(database), *copies.companions(database)):
        return "is the live database, or a part of it. Name another file"
    if not target.parent.is_dir():
        return "is in a folder that does not exist"
    # Newer Pythons let a loop of links or too long a name pass in `resolve` and `exists`, but not here.
    with suppress(FileNotFoundError):
        target.stat()
    if target.is_dir():
        return "is a folder. Name a file in it"
    if target.exists() and not (target.is_file() and _may_be_replaced(target, database)):
        return "exists and is not a backup of this database. Name another file"
    return None


def _may_be_replaced(file: Path, database: Path) -> bool:
    with setup.database_faults(database):
        identity = copies.identity(database)
    return not file.stat().st_size or bool(identity and is_backup_of(file, identity))
