"""quick.db: a table of keys such as `money_USER`, each with a JSON value. Also that table saved as CSV."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from bot.files import names
from bot.files.accounts import Account, Cell, KnownFile, Notes
from bot.files.sources import csv_rows
from bot.files.sources.other_json import KEY_NAMES, VALUE_NAMES, Trail, decoded, under_key
from bot.files.types import BadFile, Problem

_KEY_WITH_ID = re.compile(r"[A-Za-z]+[_.-][0-9]{17}[\w.-]*")


def key_and_value(columns: Sequence[str]) -> tuple[str, str] | None:
    """The two columns, if these are those of a key-value table."""
    for key, value in (columns, columns[::-1]) if len(columns) == 2 else ():
        if names.plain(key) in KEY_NAMES and names.plain(value) in VALUE_NAMES:
            return key, value
    return None


def accounts(rows: Iterable[Sequence[Cell]], table: str, server: int) -> Iterator[Account]:
    for key, value in rows:
        yield from under_key(str(key), decoded(value), Trail(server, table))


def read_csv(lines: Sequence[str], server: int) -> KnownFile | None:
    """Known by its header, or with none by its first keys. None for any other CSV."""
    for separator in ",;\t|":
        for number, cells in csv_rows.top(lines, separator):
            headings = list(map(names.plain, cells))
            if "id" in headings and "json" in headings:
                return KnownFile(partial(_saved_accounts, lines, separator, number, headings, server))
            if len(cells) == 2 and _KEY_WITH_ID.fullmatch(cells[0]):
                return KnownFile(partial(_saved_accounts, lines, separator, 0, ["id", "json"], server))
    return None


def _saved_accounts(
    lines: Sequence[str], separator: str, header_row: int, headings: list[str], server: int, _: Notes
) -> Iterator[Account]:
    key, value = headings.index("id"), headings.index("json")
    for number, cells in csv_rows.rows(lines, separator):
        if number <= header_row:
            continue
        if len(cells) <= max(key, value):
            raise BadFile(Problem.MISSING_CELLS, number, ", ".join(cells))
        if any(cells[len(headings) :]):
            raise BadFile(Problem.EXTRA_CELLS, number, ", ".join(cells))
        yield from accounts([(cells[key], cells[value])], "", server)
