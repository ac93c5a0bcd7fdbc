"""`restore`"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from bot.cli import restore_report, setup
from bot.cli.output import Status, stop, working
from bot.config import Config
from bot.config.kinds import read_bucket_url
from bot.config.sources import BadSettings
from bot.host import disk, mounts, offsite
from bot.host import restore as restoring
from bot.host.lock import require_idle
from bot.host.retention import Backup
from bot.host.safe_files import scratch
from bot.model.bucket import Bucket, BucketFailed
from bot.screens.admin.audit_report import report
from bot.screens.words import counted
from bot.store.schema import Unfit, UnfitDatabase


def restore(
    file: Annotated[
        str,
        typer.Argument(
            help="A backup, a plain SQLite file of this bot, or s3://bucket/folder for the newest there."
        ),
    ],
    despite_books: Annotated[
        bool,
        typer.Option("--despite-books", help="Take a file even if its chips do not add up in the audit."),
    ] = False,
) -> None:
    """Replace the database with a backup, and keep the old one. The bot must be stopped."""
    config = setup.settings()
    database = config.database
    with setup.database_faults(database):
        setup.require_not_folder(database)
        if unmounted := mounts.unmounted(database):
            stop(Status.BAD_SETTINGS, unmounted)
        with _fetched(file, config) as (source, name, earlier):
            try:
                with working("Restoring"):
                    done = restoring.restore(config.house(), source, database, despite_books=despite_books)
            except UnfitDatabase as error:
                stop(Status.BAD_INPUT, f"{name} {_refusal(error)}. Nothing was changed.{earlier}")
            except restoring.WrongBooks as error:
                cure = "Try an earlier backup, or add --despite-books to take it as it is"
                stop(
                    Status.BAD_INPUT,
                    f"{report(error.books)}\n{name} is damaged. {cure}. Nothing was changed.{earlier}",
                )
    print(f"{'Database' if done.replaced else 'Made a new database'}: {database.resolve()}")
    print(f"Restored {counted(done.books.wallets, 'wallet')} from {name}.")
    if done.replaced:
        print(f"The database that it replaced is kept as {done.replaced}")
    print(restore_report.after(done.rounds_ended, done.carried))


@contextmanager
def _fetched(named: str, config: Config) -> Iterator[tuple[Path, str, str]]:
    """A file on this machine, what to call it, and what else to try should it be refused."""
    if "://" not in named:
        _require_source(Path(named), config.database)
        yield Path(named), named, ""
        return
    try:
        bucket = config.bucket(read_bucket_url(named))
    except ValueError as expected:
        stop(Status.BAD_INPUT, f"Name a file, or {expected}.")
    except BadSettings as error:
        stop(Status.BAD_SETTINGS, str(error))
    require_idle(config.database)
    with scratch(disk.nearest_existing(config.database.parent)) as work:
        try:
            path, *earlier = _newest_first(bucket)
            with working("Downloading"):
                offsite.download(bucket, path, work / "download")
        except BucketFailed as error:
            stop(Status.FAILED, f"{error} Nothing was changed.")
        others = f"\nThese are the earlier backups:{_urls(bucket, earlier)}" if earlier else ""
        yield work / "download", bucket.url_of(path), others


def _newest_first(bucket: Bucket) -> list[str]:
    """The paths of one database's backups, or of the one backup that the address names."""
    if Backup.named(bucket.path):  # the keys may not be allowed to list
        return [bucket.path]
    found = [
        [f"{folder}/{each.name}".lstrip("/") for each in backups]
        for folder, backups in offsite.listed(bucket).items()
    ]
    if len(found) > 1:
        stop(
            Status.BAD_INPUT,
            f"{bucket.url} holds backups of {len(found)} databases. These are the newest of each, with their"
            f" times in UTC:{_urls(bucket, [paths[0] for paths in found])}\n"
            "Name the one to restore. Nothing was changed.",
        )
    if not (found or bucket.path.endswith((".gz", ".db"))):
        stop(Status.BAD_INPUT, f"There is no backup in {bucket.url}. Nothing was changed.")
    return found[0] if found else [bucket.path]


def _urls(bucket: Bucket, paths: list[str]) -> str:
    return "".join(f"\n  {bucket.url_of(path)}" for path in paths)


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
