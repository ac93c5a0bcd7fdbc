"""`import`"""

import secrets
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Annotated

import typer

from bot.casino import transfers
from bot.casino.house import Desk, Person, Visit
from bot.casino.runner import writing
from bot.casino.transfers import Preview
from bot.cli import setup
from bot.cli.exits import Status, stop
from bot.config import Config
from bot.files.types import MAX_BYTES, BadFile, Balances
from bot.host.undo import save_undo
from bot.screens import file_problems, words
from bot.screens.transfers import import_summary
from bot.store import schema


def import_balances(
    file: Annotated[Path, typer.Argument(help="A CSV, an UnbelievaBoat leaderboard or a Red bank file.")],
    server: Annotated[int, typer.Option(min=1, max=2**63 - 1, metavar="ID", help="The Discord server's id.")],
    apply: Annotated[
        bool, typer.Option("--apply", help="Set the balances. The bot must be stopped.")
    ] = False,
) -> None:
    """Preview, or set, a server's balances from a file."""
    config, read = setup.settings(), _read(file, server)
    host = Visit(server, Person(0, ""), secrets.randbits(62), manager=True)
    if not apply:
        with _desk_for_preview(config) as desk:
            _preview(desk, host, read)
        print("Nothing was changed. Add --apply to set these balances.")
        return
    with setup.writer(config.database) as db, writing(config.house(), db) as desk:
        done = transfers.apply_import(desk, host, _preview(desk, host, read).ticket, read.rows)
        # Before the commit, so the old balances are never gone without a copy.
        undo = save_undo(config.database, server, done.csv, desk.now)
    print(f"Done: {words.counted(done.wallets, 'wallet')} set. To undo it, import {undo.absolute()}")


def _read(file: Path, server: int) -> Balances:
    from bot.files.balances import read_balances  # kept out of the running bot

    try:
        with file.open("rb") as opened:
            return read_balances(opened.read(MAX_BYTES + 1), server)
    except OSError as error:
        stop(Status.BAD_INPUT, f"{file} cannot be read: {error.strerror}.")
    except BadFile as problem:
        stop(Status.BAD_INPUT, f"{file}: {file_problems.describe(problem)} Nothing was changed.")


def _preview(desk: Desk, host: Visit, read: Balances) -> Preview:
    preview = transfers.preview_import(desk, host, read.rows, read.total)
    print(*import_summary(preview, read), sep="\n")
    return preview


@contextmanager
def _desk_for_preview(config: Config) -> Iterator[Desk]:
    """A preview makes no file: with no database yet, it compares against an empty one."""
    if config.database.exists():
        with setup.reader(config) as desk:
            yield desk
    else:
        with closing(schema.in_memory()) as db:
            yield Desk(config.house(), db)
