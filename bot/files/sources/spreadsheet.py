"""CSV as spreadsheets save it and people type it: with any separator, titles, comments and sums."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from bot.files import ids, names
from bot.files.accounts import Account, KnownFile, Notes
from bot.files.amounts import is_amount
from bot.files.sources import csv_rows
from bot.files.sources.csv_rows import LONG_NUMBER, TOP_ROWS, CsvRow
from bot.files.sources.id_columns import IdColumns, find_id_columns
from bot.files.types import MAX_ROWS, MAX_VALUE, BadFile, Example, Problem, Remark

_SEPARATORS = ",;\t|: "
_THOUSANDS = {",": ",", ";": "."}
"""Spreadsheets separate with semicolons just where the comma is the decimal mark."""
_MAX_ASIDES = 500
"""Past this many, rows with no id are no longer taken for comments."""
_SUM = re.compile(r"(?:grand |sub)?(?:totals?|sum|summe|gesamt|average)\W*", re.IGNORECASE)
_SPLIT_AMOUNT = re.compile(r"\D?[1-9][0-9]{0,2},[0-9]{3}(?:\.[0-9]+)?")


def read(lines: Sequence[str], server: int) -> KnownFile:
    separator = max(_SEPARATORS, key=lambda each: _fit(lines, each))
    header, body = _split_header(list(islice(csv_rows.rows(lines, separator), TOP_ROWS)), server)
    first, headings = body[0], header.cells if header else []
    fields = _field_names(headings or [""] * len(first.cells))
    values = [[row.cells[at] for row in body if at < len(row.cells)] for at in range(len(fields))]
    if not (owners := find_id_columns(fields, values, server, (header or first).number)):
        raise BadFile(Problem.NO_IDS, first.number, ", ".join(first.cells))
    if not any(any(cells) for at, cells in enumerate(values) if at not in owners):
        raise BadFile(Problem.NO_AMOUNTS, first.number)
    numbers = [at for at, cells in enumerate(values) if any(map(is_amount, cells))]
    money = [at for at, name in enumerate(fields) if names.FieldName.of(name).is_money]
    # Words after a balance are a note, into which a bare `1,250` would spill its last digits.
    spills = [
        at for at in money if at + 1 in numbers and not all(map(is_amount, filter(None, values[at + 1])))
    ]
    sheet = _Sheet(lines, separator, headings, first.number, fields, owners, money, spills)
    return KnownFile(sheet.accounts, thousands=_THOUSANDS.get(separator))


@dataclass(frozen=True)
class _Sheet:
    lines: Sequence[str]
    separator: str
    headings: list[str]
    first_row: int
    fields: list[str]
    owners: IdColumns
    money: list[int]
    spills: list[int]

    def accounts(self, notes: Notes) -> Iterator[Account]:
        asides = count = 0
        for number, cells in csv_rows.rows(self.lines, self.separator):
            # Files that were joined repeat the header.
            if number < self.first_row or cells == self.headings:
                continue
            if asides < _MAX_ASIDES and self._is_aside(cells):
                asides += 1
                notes.add(Remark.NOT_BALANCES, Example(number))
                continue
            if (count := count + 1) > MAX_ROWS:
                raise BadFile(Problem.TOO_MANY_ROWS)
            self._check_width(number, cells)
            if any(self._is_split(cells[at : at + 2]) for at in self.spills):
                notes.add(Remark.SPILT_THOUSANDS, Example(number))
            yield self.owners.account(cells + [""] * (len(self.fields) - len(cells)), self.fields, number)

    def _is_aside(self, cells: list[str]) -> bool:
        """Whether this is a comment or a sum, and not somebody's balance."""
        if self.owners.user < len(cells) and cells[self.owners.user].isdigit():
            return False
        filled = [cell for cell in cells if cell]
        if any(LONG_NUMBER.search(cell) or ids.resembles_id(cell) for cell in filled):
            return False
        return bool(_SUM.fullmatch(filled[0])) or not any(map(_has_amount, filled))

    def _check_width(self, number: int, cells: list[str]) -> None:
        width = len(self.fields)
        unheaded = self.headings[-1:] == [""] and self._is_split(cells[width - 2 :])
        if any(cells[width:]) or unheaded:
            raise BadFile(Problem.EXTRA_CELLS, number, ", ".join(cells))
        if len(cells) <= max(self.owners.user, self.owners.server or 0, *self.money):
            raise BadFile(Problem.MISSING_CELLS, number, ", ".join(cells))

    def _is_split(self, cells: list[str]) -> bool:
        return self.separator == "," and bool(_SPLIT_AMOUNT.fullmatch(",".join(cells)))


def _fit(lines: Sequence[str], separator: str) -> tuple[int, bool]:
    """How many top rows this cuts an id out of; failing that, whether it cuts anything."""
    cut = [cells for _, cells in csv_rows.top(lines, separator) if len(cells) > 1]
    return sum(any(map(ids.resembles_id, cells)) for cells in cut), bool(cut) and separator in ",;\t"


def _field_names(headings: Sequence[str]) -> list[str]:
    """A heading that comes again gets its column's number, as in `chips (3)`."""
    found: dict[str, str] = {}
    for at, heading in enumerate(headings):
        name = heading[:MAX_VALUE] or names.of_column(at)
        while name.casefold() in found:
            name += f" ({at + 1})"
        found[name.casefold()] = name
    return list(found.values())


def _split_header(top: Sequence[CsvRow], server: int) -> tuple[CsvRow | None, Sequence[CsvRow]]:
    """The header, if there is one, and the rows below it. Titles come before either."""
    listed = [at for at, row in enumerate(top) if any(map(ids.resembles_id, row.cells))]
    if not listed:
        raise _without_ids(top)
    # A title may name the server by its id, but not a user with an amount beside them.
    with_amounts = [at for at in listed if sum(map(_is_figure, top[at].cells)) > 1] or listed
    first = next((at for at in with_amounts if _mentions_user(top[at], server)), with_amounts[0])
    for at in reversed(range(first)):
        headings = set(map(names.plain, top[at].cells))
        if headings & names.USERS and headings & names.AMOUNTS:
            return top[at], top[at + 1 :]
    # A damaged balance must not pass for a title. It shows by an id, or by the shape of the row below.
    first = next((at for at in range(first) if _mentions_user(top[at], server)), first)
    while first and _alike(top[first - 1].cells, top[first].cells):
        first -= 1
    above = top[first - 1] if first else None
    if above and sum(map(bool, above.cells)) > 1 and not any(map(_is_figure, above.cells)):
        is_wide_enough = not any(top[first].cells[len(above.cells) :])
        if is_wide_enough or names.USERS.intersection(map(names.plain, above.cells)):
            return above, top[first:]
    return None, top[first:]


def _without_ids(top: Sequence[CsvRow]) -> BadFile:
    for row in top:
        if any(map(is_amount, row.cells)):
            return BadFile(Problem.NO_IDS, row.number, ", ".join(row.cells))
    return BadFile(Problem.NO_ROWS)


def _mentions_user(row: CsvRow, server: int) -> bool:
    return any(digits != str(server) for digits in re.findall("[0-9]{17,}", " ".join(row.cells)))


def _is_figure(cell: str) -> bool:
    return is_amount(cell) or ids.resembles_id(cell)


def _alike(above: Sequence[str], below: Sequence[str]) -> bool:
    pairs = zip(above, below, strict=False)
    return len(above) == len(below) > 1 and any(_is_figure(a) and _is_figure(b) for a, b in pairs)


def _has_amount(cell: str) -> bool:
    """Also true of a whole row that was typed with another separator."""
    return any(map(is_amount, (cell, *re.split(r"[,;\t]", cell, maxsplit=3))))
