"""`audit` and `export`. Both stream, and both work while the bot runs."""

import json
import sys

import typer

from bot.casino.admin.audit import audit as check_books
from bot.cli import setup
from bot.cli.output import Status, stop
from bot.screens.admin.audit_report import report
from bot.store import bulk, records
from bot.store.encoding import round_name
from bot.store.records import Unreadable

export = typer.Typer(no_args_is_help=True, help="Write balances or rounds to standard output.")


def audit() -> None:
    """Check every balance against the ledger, and every round against its cards."""
    with setup.reader(setup.settings()) as tx:
        result = check_books(tx)
    print(report(result))
    if result.wrong:
        raise SystemExit(Status.FAILED.value)


@export.command("balances")
def export_balances() -> None:
    """Each wallet as a server,user,chips row of CSV."""
    with setup.reader(setup.settings()) as tx:
        sys.stdout.writelines(bulk.csv_lines(tx.db))


@export.command("rounds")
def export_rounds() -> None:
    """The JSON record of each finished round, a line each, from the oldest."""
    with setup.reader(setup.settings()) as tx:
        for past in records.every(tx.db):
            if isinstance(past, Unreadable):
                stop(Status.FAILED, f"Round {round_name(past.round)} is damaged. Run `blackjack-bot audit`.")
            sys.stdout.write(json.dumps(past.record.as_json(), separators=(",", ":")) + "\n")
