"""`forget`, and the servers that `check` suggests for it."""

from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Annotated

import typer

from bot.casino.admin import forgetting, removals
from bot.casino.admin.forgetting import Held
from bot.casino.transaction import Transaction, reading, writing
from bot.cli import setup
from bot.cli.output import Status, stop
from bot.config import Config
from bot.screens.language import ENGLISH
from bot.store import schema
from bot.store.connection import empty_log
from bot.store.tournaments import Stage

_COPIES = (
    "The bot's own copies lose the data as they age out. Delete any that you made yourself, and any"
    " *-rescued-* file."
)


def forget(
    user: Annotated[
        int | None,
        typer.Option(
            min=1, max=2**63 - 1, metavar="ID", help="A Discord user: in every server, or only in --server."
        ),
    ] = None,
    server: Annotated[
        int | None,
        typer.Option(
            min=1, max=2**63 - 1, metavar="ID", help="A Discord server. By itself, it means everyone there."
        ),
    ] = None,
    apply: Annotated[bool, typer.Option("--apply", help="Delete the data. The bot must be stopped.")] = False,
) -> None:
    """Preview, or delete, what is held on a user or a whole server."""
    if user is None and server is None:
        stop(Status.BAD_INPUT, "Say whom to forget, with --user ID or --server ID.")
    if user is not None:
        require_user_id(user)
    config = setup.settings()
    if not apply:
        with setup.reader(config) as tx:
            if _preview(tx, server, user):
                print("Nothing was changed. Add --apply to delete this, which cannot be undone.")
        return
    with setup.database_faults(config.database):
        setup.require_database(config.database)  # or the writer would make one
    with setup.writer(config) as db:
        with writing(config.house(), db) as tx:
            found = _preview(tx, server, user)
            for held in found:
                forgetting.forget(tx, held)
        if found:
            print(f"Deleted. {_COPIES}")
        if not empty_log(db):
            print("Another program is reading the database, so its files keep traces. Run this again later.")


def require_user_id(user: int) -> None:
    """Reasons are found by the id that they hold, and a short number would match many."""
    if user < 10**16:
        stop(Status.BAD_INPUT, f"{user} is not a user's id, which has 17 to 19 digits.")


def abandoned_servers(config: Config) -> Iterator[str]:
    """For `check`. An older database has noted no removal."""
    if not config.database.is_file() or schema.version(config.database) != len(schema.MIGRATIONS):
        return
    with reading(config.house(), config.database) as tx:
        abandoned = removals.abandoned(tx)
    for server, since in abandoned.items():
        day = datetime.fromtimestamp(since, UTC).date()
        yield (
            f"{server} has had neither the bot nor any play since {day}."
            f" To delete its data, start with `blackjack-bot forget --server {server}`."
        )


def _preview(tx: Transaction, server: int | None, user: int | None) -> list[Held]:
    found = forgetting.find(tx, server, user)
    for held in found:
        print(*_described(held), sep="\n  ")
    if not found:
        whom = " in ".join(f"{word} {each}" for word, each in (("user", user), ("server", server)) if each)
        print(f"Nothing is held on {whom}.")
    return found


def _described(held: Held) -> Iterator[str]:
    wallets, chips, rounds = held.extent
    played = f"{ENGLISH.chips(chips)} and {ENGLISH.plural('{count} round', '{count} rounds', rounds)}"
    if held.user is None:
        owners = ENGLISH.plural("{count} wallet", "{count} wallets", wallets)
        yield f"Server {held.server}: its settings and bars, and {owners} with {played}."
    elif wallets:
        yield f"User {held.user} in server {held.server}: a wallet with {played}."
    else:
        yield f"User {held.user} in server {held.server}: no wallet, but moderators' notes name them."
    if held.open_rounds:
        yield (
            f"Open rounds: {held.open_rounds}. Stakes in a lobby go back, and a dealt round is played out"
            " as if all its players were idle."
        )
    if held.duels:
        yield f"Open duels: {held.duels}. Each is called off, and both stakes go back."
    if held.tournament and held.user is None:
        yield "The open tournament is called off."
    elif held.tournament is Stage.ENTRY:
        yield "They are withdrawn from the open tournament."
    elif held.tournament:
        yield "They forfeit their place in the open tournament, which goes on."
