"""`import`"""

import asyncio
import io
import secrets
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Annotated, NoReturn

import typer
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from bot.casino.admin import imports
from bot.casino.admin.imports import Preview, UndoPreview
from bot.casino.transaction import Transaction, writing
from bot.cli import setup
from bot.cli.output import Status, stop
from bot.config import Config
from bot.files.types import (
    LARGEST_ID,
    MAX_BYTES,
    SMALLEST_ID,
    SQLITE_MARK,
    BadFile,
    Balances,
    FileField,
    Problem,
)
from bot.host.backup_folder import save_undo
from bot.model.request import HOST, Request
from bot.screens.admin import file_problems
from bot.screens.admin.import_preview import import_summary, never_used, wallets_set
from bot.screens.language import ENGLISH
from bot.store import foreign, schema
from bot.worker.parent import Worker, WorkerDied

_LONGEST_QUOTE = 200
_HOW_TO_NAME = "Name the balance with --field NAME. Repeat that to add up several fields."


def _server_id(server: int) -> int:
    if not SMALLEST_ID <= server <= LARGEST_ID:
        raise typer.BadParameter(
            f"{server} cannot be a server's id, which has 17 to 19 digits."
            " In Discord, turn on Developer Mode and use Copy Server ID."
        )
    return server


def import_balances(
    file: Annotated[Path, typer.Argument(help="A CSV, or another bot's JSON file or SQLite database.")],
    server: Annotated[int, typer.Option(callback=_server_id, metavar="ID", help="The Discord server's id.")],
    field: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME", help="The column or key that holds the balance. Repeat it to add several."
        ),
    ] = None,
    apply: Annotated[
        bool, typer.Option("--apply", help="Set the balances. The bot must be stopped.")
    ] = False,
) -> None:
    """Preview, or set, a server's balances from a file."""
    config, read = setup.settings(), _read(file, server, field or [])
    host = Request(server, HOST, secrets.randbits(62), time.time(), manager=True)
    if not apply:
        with _transaction_for_preview(config) as tx:
            _preview(tx, host, read)
        print("Nothing was changed. Add --apply to set these balances.")
        return
    with setup.writer(config) as db, writing(config.house(), db) as tx:
        asked = _preview(tx, host, read)
        if isinstance(asked, UndoPreview):
            done = imports.undo(tx, host, asked.preview.ticket, asked.number)
        else:
            done = imports.apply_import(tx, host, asked.ticket, read.rows)
        # Before the commit, so the old balances are never gone without a copy.
        undo = save_undo(config.database, server, done.csv, tx.now)
    print(f"{wallets_set(ENGLISH, done)} To undo it, import {undo.absolute()}")


def _read(file: Path, server: int, named: list[str]) -> Balances:
    try:
        with file.open("rb") as opened:
            if opened.peek().startswith(SQLITE_MARK):
                reading = Worker().call_alone("bot.host.foreign_balances:read", file.resolve(), server, named)
            else:
                data = io.BytesIO(opened.read(MAX_BYTES + 1))
                reading = Worker().call_alone("bot.files.balances:read_balances", data, server, named)
        read: Balances = asyncio.run(reading)
    except foreign.BadDatabase as error:
        cause = file_problems.printable(str(error), _LONGEST_QUOTE)
        stop(Status.BAD_INPUT, f"The database {file} cannot be imported: {cause}. Nothing was changed.")
    except OSError as error:
        stop(Status.BAD_INPUT, f"{file} cannot be read: {error.strerror}.")
    except (MemoryError, WorkerDied):
        _refuse(file, BadFile(Problem.TOO_COSTLY))
    except BadFile as problem:
        _refuse(file, problem)
    return read


def _refuse(file: Path, problem: BadFile) -> NoReturn:
    cause = f"{file}: {file_problems.describe(ENGLISH, problem)} Nothing was changed."
    stop(Status.BAD_INPUT, f"{cause}\n{_table(problem.fields)}{_HOW_TO_NAME}" if problem.fields else cause)


def _preview(tx: Transaction, host: Request, read: Balances) -> Preview | UndoPreview:
    if asked := imports.preview_undo_by_file(tx, host, read.rows):
        print("These are the balances from before an earlier import, so this undoes it.")
        print(*import_summary(ENGLISH, asked.preview, read), never_used(ENGLISH, asked), sep="\n")
        return asked
    preview = imports.preview_import(tx, host, read.rows, read.total)
    print(*import_summary(ENGLISH, preview, read), sep="\n")
    if read.left_out:
        print("Other numbers in the file are not counted:")
        print(_table(read.left_out), end="")
        print("To count other fields, name each one with --field NAME.")
    return preview


def _table(fields: Sequence[FileField]) -> str:
    table = Table(Column("Field", overflow="fold"), Column("For example", overflow="fold"), box=None)
    for name, sample, of_users in fields:
        example = file_problems.printable(sample) + ("" if of_users else " (no user id)")
        table.add_row(Text(file_problems.printable(name, _LONGEST_QUOTE)), Text(example))
    console = Console(color_system=None)
    with console.capture() as drawn:
        console.print(table)
    return drawn.get()


@contextmanager
def _transaction_for_preview(config: Config) -> Iterator[Transaction]:
    """A preview makes no file: with no database yet, it compares against an empty one."""
    if config.database.exists():
        with setup.reader(config) as tx:
            yield tx
    else:
        with closing(schema.in_memory()) as db:
            yield Transaction(config.house(), db)
