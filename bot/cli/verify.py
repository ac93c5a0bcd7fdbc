"""`blackjack-bot verify`: checking round records with no token, settings or database."""

import json
import sys
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Annotated, BinaryIO

import typer

from bot.cli.output import Status, stop
from bot.engine.check import discrepancies
from bot.engine.record import Record
from bot.files.record_stream import read_records
from bot.files.types import BadFile
from bot.screens.admin import file_problems
from bot.screens.language import ENGLISH
from bot.screens.play.discrepancies import describe


def verify(
    file: Annotated[str, typer.Argument(metavar="FILE", help="Round records; - reads standard input.")],
) -> None:
    """Replay round records, and say what is false in any of them."""
    checked = false = 0
    try:
        with _open(file) as stream:
            for record in read_records(stream):
                checked += 1
                false += not _holds(record)
    except BadFile as problem:
        # A false round is the graver finding, so damage further on does not hide it.
        status = Status.FAILED if false else Status.BAD_INPUT
        so_far = f" Rounds checked before that: {checked:,}, of which false: {false:,}." if checked else ""
        stop(status, file_problems.describe(ENGLISH, problem) + so_far)
    except BrokenPipeError:
        raise
    except OSError as error:
        stop(Status.BAD_INPUT, f"Cannot read {file_problems.printable(file, 200)}: {error.strerror}.")
    if false:
        stop(Status.FAILED, f"False rounds: {false:,} of {checked:,}.")
    subject = f"Round {_name(record)} is" if checked == 1 else f"All {checked:,} rounds are"
    print(f"{subject} true: commitment, cards, moves, dealer's draws and payouts.")
    if checked == 1:
        print(f"Compare its commitment with the one shown before the bet: {record.commitment}")
        print("Check any seed that you typed:", ", ".join(json.dumps(seat.seed) for seat in record.seats))


def _open(file: str) -> AbstractContextManager[BinaryIO]:
    return nullcontext(sys.stdin.buffer) if file == "-" else Path(file).open("rb")


def _holds(record: Record) -> bool:
    found = discrepancies(record)
    if found:
        faults = (describe(ENGLISH, each) for each in found)
        print(f"Round {_name(record)} is false.", *faults, sep="\n  ", flush=True)
    return not found


def _name(record: Record) -> str:
    """In ASCII, which every terminal's encoding can write."""
    return file_problems.printable(record.id).encode("ascii", "replace").decode()
