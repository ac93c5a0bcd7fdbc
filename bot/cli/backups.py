"""`backup` and `restore`"""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer
from rich import filesize

from bot.cli import setup
from bot.cli.output import Status, stop, working
from bot.host.backup import BackupFailed, is_backup, write_backup
from bot.host.lock import lock_file
from bot.screens.admin.audit_report import report
from bot.screens.language import ENGLISH
from bot.store import copies
from bot.store.schema import Unfit, UnfitDatabase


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
            size = write_backup(database, target)
    except (OSError, RuntimeError) as error:  # a loop of links is a RuntimeError
        stop(Status.BAD_INPUT, f"{file} cannot be written: {getattr(error, 'strerror', error)}.")
    except BackupFailed as error:
        stop(Status.FAILED, f"The backup failed: {error}")
    print(f"Backed up {database} to {target} ({filesize.decimal(size)}, gzip).")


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
    if target.exists() and not (target.is_file() and (not target.stat().st_size or is_backup(target))):
        return "exists and is not a backup. Name another file"
    return None


def restore(
    file: Annotated[Path, typer.Argument(help="A backup, or a plain SQLite file of this bot.")],
    despite_books: Annotated[
        bool, typer.Option("--despite-books", help="Take a file even if it fails the audit.")
    ] = False,
) -> None:
    """Replace the database with a backup, and keep the old one. The bot must be stopped."""
    from bot.host import restore as restoring  # kept out of the running bot

    config = setup.settings()
    database = config.database
    with setup.database_faults(database):
        setup.require_not_folder(database)
        _require_source(file, database)
        try:
            with working("Restoring"):
                done = restoring.restore(config.house(), file, database, despite_books=despite_books)
        except UnfitDatabase as error:
            stop(Status.BAD_INPUT, f"{file} {_refusal(error)}. Nothing was changed.")
        except restoring.WrongBooks as error:
            cure = "Try an earlier backup, or add --despite-books"
            stop(Status.BAD_INPUT, f"{report(error.books)}\n{file} is damaged. {cure}. Nothing was changed.")
    print(f"{'Database' if done.replaced else 'Made a new database'}: {database.resolve()}")
    wallets = ENGLISH.plural("{count} wallet", "{count} wallets", done.books.wallets)
    print(f"Restored {wallets} from {file}.")
    if done.replaced:
        print(f"The database that it replaced is kept as {done.replaced}")
    print(setup.after_restoring(done.rounds_ended))


def _require_source(file: Path, database: Path) -> None:
    try:
        file.stat()
        if not file.is_file():
            stop(Status.BAD_INPUT, f"{file} is not a file. Name one backup.")
        file.open("rb").close()
    except OSError as error:
        stop(Status.BAD_INPUT, f"{file} cannot be read: {error.strerror}.")
    if database.exists() and file.samefile(database):
        stop(Status.BAD_INPUT, f"{file} is the live database itself. Name a backup.")


def _refusal(error: UnfitDatabase) -> str:
    return {
        Unfit.FOREIGN: "is not a blackjack-bot backup",
        Unfit.NEWER: f"is from a newer release (schema {error.detail}). Upgrade blackjack-bot first",
        Unfit.DAMAGED: f"is damaged ({error.detail}). Try an earlier backup",
    }[error.why]
