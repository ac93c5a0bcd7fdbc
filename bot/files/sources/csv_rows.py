"""The rows of a CSV file, numbered as a spreadsheet shows them."""

import csv
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from bot.files.types import BadFile, Problem

TOP_ROWS = 100
LONG_NUMBER = re.compile(r"[0-9]{15}")
_MAX_LINES = 2**20 + 1
"""A whole sheet, since a spreadsheet may save all of its empty rows."""
_MAX_ROW_LENGTH = 20_000
_MAX_CELLS = 200
_LINE = re.compile(r"[^\r\n]*+(?:\r\n?|\n)|[^\r\n]++")
_PADDED_QUOTE = re.compile(r'" +(?=[,;\t|\r\n]|$)')


class CsvRow(NamedTuple):
    number: int
    cells: list[str]


def split_lines(text: str) -> list[str]:
    """Lines take less room than their text, in which one emoji makes every character four bytes wide."""
    if max(text.count("\n"), text.count("\r")) > _MAX_LINES:
        raise BadFile(Problem.TOO_MANY_ROWS)
    return list(map(_tidied, _LINE.findall(text)))


def top(lines: Sequence[str], separator: str) -> list[CsvRow]:
    """The first rows, as far as this separator makes sense of them."""
    found = []
    with suppress(BadFile):
        for row in islice(rows(lines, separator), TOP_ROWS):
            found.append(row)
    return found


def rows(lines: Sequence[str], separator: str) -> Iterator[CsvRow]:
    """Only those that hold anything."""
    number = length = 0

    def short_lines() -> Iterator[str]:
        nonlocal length
        for line in lines:
            length += len(line)
            if length > _MAX_ROW_LENGTH:
                # Only an open quote carries a row past the end of a line.
                raise BadFile(Problem.BAD_QUOTES if length > len(line) else Problem.LONG_ROW, number + 1)
            yield line

    try:
        for cells in csv.reader(short_lines(), delimiter=separator, skipinitialspace=True, strict=True):
            number, length = number + 1, 0
            if not (joined := "".join(cells).strip()):
                continue
            if len(cells) - cells.count("") > _MAX_CELLS:
                raise BadFile(Problem.LONG_ROW, number)
            # Two stray quotes make one cell of the rows between them.
            if _has_break(joined) and any(_has_break(cell) and LONG_NUMBER.search(cell) for cell in cells):
                raise BadFile(Problem.BAD_QUOTES, number)
            yield CsvRow(number, list(map(str.strip, cells)))
    except csv.Error:
        raise BadFile(Problem.BAD_QUOTES, number + 1) from None


def _tidied(line: str) -> str:
    # Joining files leaves byte order marks inside, and DOS tools end a file with Ctrl-Z.
    line = line.strip("\ufeff\x1a")
    if line.startswith(("```", "// ")):
        return ""
    # Padding after a closing quote is harmless, but strict parsing would refuse it.
    return _PADDED_QUOTE.sub('"', line) if '" ' in line else line


def _has_break(text: str) -> bool:
    return "\n" in text or "\r" in text
