"""`audit` and `export`. Both stream, and both work while the bot runs."""

import json
import sys
from contextlib import closing
from typing import Annotated

import typer

from bot.casino.admin.audit import Damage
from bot.casino.admin.audit import audit as check_books
from bot.casino.players import privacy
from bot.cli import setup
from bot.cli.forget import require_user_id
from bot.cli.output import Status, stop, working
from bot.screens.admin.audit_report import report
from bot.store import audit_queries, bulk, personal_data, records, schema
from bot.store.connection import open_reader
from bot.store.encoding import round_name
from bot.store.records import DamagedRound

export = typer.Typer(
    no_args_is_help=True, help="Write balances, rounds or a person's data to standard output."
)


def audit() -> None:
    """Check every balance against the ledger, and every round against its cards."""
    config = setup.settings()
    with setup.reader(config) as tx:
        with working("Checking the books"):
            result = check_books(tx)
        if schema.version(config.database) < len(schema.MIGRATIONS):
            # Upgrading the copy has rebuilt some indexes, so the file itself is looked at too.
            with closing(open_reader(config.database)) as db:
                for damage in map(Damage, audit_queries.damage(db)):
                    if damage not in result.findings:
                        result.add(damage)
    print(report(result))
    if result.wrong:
        raise SystemExit(Status.FAILED.value)


@export.command("balances")
def export_balances() -> None:
    """Each wallet as a server,user,chips row of CSV."""
    with setup.reader(setup.settings()) as tx:
        for line in bulk.csv_lines(tx.db):  # `writelines` would hold them all back in memory
            sys.stdout.write(line)


@export.command("rounds")
def export_rounds(
    tournaments: Annotated[
        bool, typer.Option("--tournaments", help="Also list rounds played for tournament chips.")
    ] = False,
) -> None:
    """The JSON record of each finished round, a line each, from the oldest."""
    # A finished round needs no snapshot, and there may be too many of them to hold back.
    with setup.readable(setup.settings()) as path, closing(open_reader(path)) as db:
        for past in records.every(db):
            if isinstance(past, DamagedRound):
                stop(Status.FAILED, f"Round {round_name(past.round)} is damaged. Run `blackjack-bot audit`.")
            if past.record.tournament and not tournaments:
                continue
            sys.stdout.write(json.dumps(past.record.as_json(), separators=(",", ":")) + "\n")


@export.command("data")
def export_data(
    user: Annotated[int, typer.Option(min=1, max=2**63 - 1, metavar="ID", help="The Discord user's id.")],
    server: Annotated[int, typer.Option(min=1, max=2**63 - 1, metavar="ID", help="The Discord server's id.")],
) -> None:
    """What is held on a person in one server: the JSON that /chips data gives them."""
    require_user_id(user)
    with setup.reader(setup.settings()) as tx:
        if server not in (servers := personal_data.servers_of(tx.db, user)):
            elsewhere = f" Try --server {' or '.join(map(str, servers))}." if servers else ""
            stop(Status.BAD_INPUT, f"No wallet or note names user {user} in server {server}.{elsewhere}")
        for piece in privacy.as_json(tx, server, user):
            sys.stdout.write(piece)
