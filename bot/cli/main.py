"""The entry point, and the list of commands."""

import io
import sys
from typing import Annotated

import typer

from bot import __version__
from bot.cli import backups, books, checkup, importing, odds, play, run, verify

app = typer.Typer(
    help="A blackjack bot for Discord.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command()(run.run)
app.command()(play.play)
app.command()(checkup.check)
app.command()(checkup.health)
app.command()(books.audit)
app.add_typer(books.export, name="export")
app.command()(verify.verify)
app.command("import")(importing.import_balances)
app.command()(backups.backup)
app.command()(backups.restore)
app.command()(odds.odds)
app.command()(odds.edge)


def _show_version(asked: bool) -> None:
    if asked:
        print(f"blackjack-bot {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Name the release.")
    ] = False,
) -> None:
    pass


def main() -> None:
    sys.stdin = sys.stdin or io.TextIOWrapper(io.BytesIO())  # a closed input is an empty one
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a stray byte or an ASCII terminal is no reason to crash
    app()
