"""Balances in CSV, with whichever separator the spreadsheet chose."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import chain, islice

from bot.files import ids, key_value_dump
from bot.files.columns import Columns, Row, find_columns
from bot.files.entries import Entry, Listing, balance_parts
from bot.files.numbers import is_amount
from bot.files.text import Text
from bot.files.types import BadFile, Example, Problem, Remark, Source

_SEPARATORS = ",;\t|: "
_DUMP_SEPARATORS = ",;\t|"
_THOUSANDS = {",": ",", ";": "."}
"""Spreadsheets separate with semicolons just where the comma is the decimal mark."""
_TOP_ROWS = 100
_MAX_LINES = 2**20 + 1
"""A whole sheet, since a spreadsheet may save all of its empty rows."""
_MAX_ROW_LENGTH = 20_000
_MAX_CELLS = 200
_MAX_ASIDES = 500
"""Past this many, rows with no id are no longer taken for comments."""
_LINE = re.compile(r".*\n|.+")
_LONG_NUMBER = re.compile(r"[0-9]{15}")
_GROUPS = re.compile(r"\D?[1-9][0-9]{0,2},[0-9]{3}(?:\.[0-9]+)?")
_SUM = re.compile(r"(?:grand |sub)?(?:totals?|sum|summe|gesamt|average)\W*", re.IGNORECASE)


def read_table(text: Text, server: int) -> Listing:
    if text.count("\n") > _MAX_LINES:
        raise BadFile(Problem.TOO_MANY_ROWS)
    try:
        return _read_columns(text, server)
    except BadFile:
        for separator in _DUMP_SEPARATORS:
            if layout := _dump_layout(text, separator):
                return key_value_dump.read(partial(_rows, text, separator), layout, server)
        raise


def _dump_layout(text: Text, separator: str) -> key_value_dump.Layout | None:
    try:
        return key_value_dump.find_layout(islice(_rows(text, separator), _TOP_ROWS))
    except BadFile:
        return None


def _read_columns(text: Text, server: int) -> Listing:
    separator = max(_SEPARATORS, key=lambda each: _fit(text, each))
    columns = find_columns(list(islice(_rows(text, separator), _TOP_ROWS)), server)
    listing = Listing(Source.CSV, _THOUSANDS.get(separator))
    if columns.unsure_name:
        listing.note(Remark.UNKNOWN_COLUMN, value=columns.unsure_name)
    asides = 0
    for row in _rows(text, separator):
        # Files that were joined repeat the header.
        if row.number < columns.first_row or (columns.header and row.cells == columns.header.cells):
            continue
        if asides < _MAX_ASIDES and _is_aside(row.cells, columns):
            asides += 1
            listing.note(Remark.NOT_BALANCES, Example(row.number))
        else:
            listing.add(_entry(row, columns))
            if separator == "," and _may_have_spilt(row.cells, columns):
                listing.note(Remark.SPILT_THOUSANDS, Example(row.number))
    return listing


def _fit(text: Text, separator: str) -> tuple[int, bool]:
    """How many top rows this cuts an id out of; failing that, whether it cuts anything."""
    with_ids, cuts = 0, False
    with suppress(BadFile):
        for _, cells in islice(_rows(text, separator), _TOP_ROWS):
            if len(cells) > 1:
                with_ids += any(map(ids.resembles_id, cells))
                cuts = separator in ",;\t"
    return with_ids, cuts


def _rows(text: Text, separator: str) -> Iterator[Row]:
    """The rows that hold anything, numbered as a spreadsheet shows them."""
    number = length = 0

    def lines() -> Iterator[str]:
        nonlocal length
        for match in chain.from_iterable(map(_LINE.finditer, text)):
            length += len(line := match[0])
            if length > _MAX_ROW_LENGTH:
                # Only an open quote carries a row past the end of a line.
                raise BadFile(Problem.BAD_QUOTES if length > len(line) else Problem.LONG_ROW, number + 1)
            # Padding after a closing quote is harmless, but strict parsing would refuse it.
            yield re.sub(r'" +(?=[,;\t|]|$)', '"', line) if '" ' in line else line

    try:
        for cells in csv.reader(lines(), delimiter=separator, skipinitialspace=True, strict=True):
            number, length = number + 1, 0
            if not (joined := "".join(cells).strip()):
                continue
            if len(cells) - cells.count("") > _MAX_CELLS:
                raise BadFile(Problem.LONG_ROW, number)
            # Two stray quotes make one cell of the rows between them.
            if "\n" in joined and any("\n" in cell and _LONG_NUMBER.search(cell) for cell in cells):
                raise BadFile(Problem.BAD_QUOTES, number)
            yield Row(number, [cell.strip() for cell in cells])
    except csv.Error:
        raise BadFile(Problem.BAD_QUOTES, number + 1) from None


def _is_aside(cells: list[str], columns: Columns) -> bool:
    """Whether this is a comment or a sum, and not somebody's balance."""
    if columns.user < len(cells) and cells[columns.user].isdigit():
        return False
    filled = [cell for cell in cells if cell]
    if any(_LONG_NUMBER.search(cell) or ids.resembles_id(cell) for cell in filled):
        return False
    return bool(_SUM.fullmatch(filled[0])) or not any(map(_has_amount, filled))


def _has_amount(cell: str) -> bool:
    """Also true of a whole row that was typed with another separator."""
    return any(map(is_amount, (cell, *re.split(r"[,;\t]", cell, maxsplit=3))))


def _may_have_spilt(cells: list[str], columns: Columns) -> bool:
    return any(_GROUPS.fullmatch(",".join(cells[at - 1 : at + 1])) for at in columns.spills)


def _entry(row: Row, columns: Columns) -> Entry:
    number, cells = row
    headings = columns.header.cells if columns.header else ()
    unheaded = headings and not headings[-1] and _GROUPS.fullmatch(",".join(cells[len(headings) - 2 :]))
    if any(cells[columns.width :]) or unheaded:
        raise BadFile(Problem.EXTRA_CELLS, number, ", ".join(cells))
    try:
        total = "" if columns.total is None else cells[columns.total]
        parts = balance_parts(total, *(cells[column] for column in columns.purses))
        server = None if columns.server is None else cells[columns.server]
        return Entry(number, cells[columns.user], parts, server)
    except IndexError:
        raise BadFile(Problem.MISSING_CELLS, number, ", ".join(cells)) from None
