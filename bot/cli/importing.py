"""`import`"""

import secrets
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Annotated

import typer

from bot.casino.admin import imports
from bot.casino.admin.imports import Preview
from bot.casino.transaction import Transaction, writing
from bot.cli import setup
from bot.cli.output import Status, stop
from bot.config import Config
from bot.files.types import MAX_BYTES, SQLITE_MARK, BadFile, Balances
from bot.host.backup_folder import save_undo
from bot.model.request import Person, Request
from bot.screens.admin import file_problems
from bot.screens.admin.import_preview import import_summary, wallets_set
from bot.screens.language import ENGLISH
from bot.store import foreign, schema

_LONGEST_CAUSE = 200


def import_balances(
    file: Annotated[Path, typer.Argument(help="A CSV, or another bot's JSON file or SQLite database.")],
    server: Annotated[int, typer.Option(min=1, max=2**63 - 1, metavar="ID", help="The Discord server's id.")],
    apply: Annotated[
        bool, typer.Option("--apply", help="Set the balances. The bot must be stopped.")
    ] = False,
) -> None:
    """Preview, or set, a server's balances from a file."""
    config, read = setup.settings(), _read(file, server)
    host = Request(server, Person(0, ""), secrets.randbits(62), time.time(), manager=True)
    if not apply:
        with _transaction_for_preview(config) as tx:
            _preview(tx, host, read)
        print("Nothing was changed. Add --apply to set these balances.")
        return
    with setup.writer(config) as db, writing(config.house(), db) as tx:
        done = imports.apply_import(tx, host, _preview(tx, host, read).ticket, read.rows)
        # Before the commit, so the old balances are never gone without a copy.
        undo = save_undo(config.database, server, done.csv, tx.now)
    print(f"{wallets_set(ENGLISH, done)} To undo it, import {undo.absolute()}")


def _read(file: Path, server: int) -> Balances:
    from bot.files.balances import read_balances, read_database  # kept out of the running bot

    try:
        with file.open("rb") as opened:
            if not opened.peek().startswith(SQLITE_MARK):
                return read_balances(opened.read(MAX_BYTES + 1), server)
        with foreign.opened(file) as database:
            return read_database(database, server)
    except foreign.Unreadable as error:
        cause = file_problems.printable(str(error), _LONGEST_CAUSE)
        stop(Status.BAD_INPUT, f"The database {file} cannot be imported: {cause}. Nothing was changed.")
    except OSError as error:
        stop(Status.BAD_INPUT, f"{file} cannot be read: {error.strerror}.")
    except BadFile as problem:
        stop(Status.BAD_INPUT, f"{file}: {file_problems.describe(ENGLISH, problem)} Nothing was changed.")


def _preview(tx: Transaction, host: Request, read: Balances) -> Preview:
    preview = imports.preview_import(tx, host, read.rows, read.total)
    print(*import_summary(ENGLISH, preview, read), sep="\n")
    return preview


@contextmanager
def _transaction_for_preview(config: Config) -> Iterator[Transaction]:
    """A preview makes no file: with no database yet, it compares against an empty one."""
    if config.database.exists():
        with setup.reader(config) as tx:
            yield tx
    else:
        with closing(schema.in_memory()) as db:
            yield Transaction(config.house(), db)
