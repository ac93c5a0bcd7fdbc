"""The entry point, and the list of commands."""

import atexit
import gc
import io
import os
import pkgutil
import sys
from collections.abc import Iterator, Mapping
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from bot import __version__

COMMANDS = {
    "run": "run:run",
    "play": "play:command",
    "drill": "drill:drill",
    "chart": "chart:chart",
    "check": "checkup:check",
    "health": "checkup:health",
    "audit": "books:audit",
    "verify": "verify:verify",
    "import": "importing:import_balances",
    "forget": "forget:forget",
    "backup": "backups:backup",
    "restore": "restoring:restore",
    "odds": "odds:odds",
    "edge": "odds:edge",
    "indices": "indices:indices",
    "export": "books:export",
}
"""Where each is in this package: a function, or a `Typer` of further commands."""


class _Commands(Mapping[str, Any]):
    """Imports a command when it is asked for, so that none waits for the others to load."""

    def __getitem__(self, name: str) -> Any:
        found, holder = pkgutil.resolve_name(f"bot.cli.{COMMANDS[name]}"), typer.Typer(rich_markup_mode=None)
        if isinstance(found, typer.Typer):
            holder.add_typer(found, name=name)
        else:
            holder.command(name)(found)
        return typer.main.get_group(holder).commands[name]

    def __iter__(self) -> Iterator[str]:
        return iter(COMMANDS)

    def __len__(self) -> int:
        return len(COMMANDS)


class _Group(TyperGroup):
    def __init__(self, **settings: Any) -> None:
        settings["commands"] = _Commands()
        super().__init__(**settings)


app = typer.Typer(
    cls=_Group,
    help="A blackjack bot for Discord.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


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
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the solver's products are too small to share out
    atexit.register(gc.freeze)  # collecting garbage on the way out would take a seventh of `edge`
    sys.stdin = sys.stdin or io.TextIOWrapper(io.BytesIO())  # a closed input is an empty one
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a stray byte or an ASCII terminal is no reason to crash
    app()
