"""A table of keys and JSON values, such as quick.db's, that was saved as CSV."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from bot.files import names
from bot.files.columns import Row
from bot.files.entries import Listing
from bot.files.field_choice import is_known, plain
from bot.files.fields import Field, decoded, under_key
from bot.files.keyed import read_fields
from bot.files.types import BadFile, Problem, Source


class Layout(NamedTuple):
    key: int = 0
    value: int = 1
    width: int = 2


def find_layout(top: Iterable[Row]) -> Layout | None:
    """By quick.db's header, or by a key such as `money_ID`. None for any other table."""
    for _, cells in top:
        headings = list(map(names.plain, cells))
        if "id" in headings and "json" in headings:
            return Layout(headings.index("id"), headings.index("json"), len(cells))
        found = under_key(cells[0], decoded(cells[1].encode())) if len(cells) == 2 else ()
        if any(field.owners and is_known(plain(field.path)) for field in found):
            return Layout()
    return None


def read(rows: Callable[[], Iterable[Row]], layout: Layout, server: int) -> Listing:
    return read_fields(lambda: _fields(rows(), layout), server, Source.CSV) or Listing(Source.CSV)


def _fields(rows: Iterable[Row], layout: Layout) -> Iterator[Field]:
    for number, cells in rows:
        short = len(cells) <= max(layout.key, layout.value)
        if not short and not any(cells[layout.width :]):
            yield from under_key(cells[layout.key], decoded(cells[layout.value].encode()))
        elif any(field.owners for cell in cells for field in under_key(cell, None)):  # or it is a title
            raise BadFile(Problem.MISSING_CELLS if short else Problem.EXTRA_CELLS, number, ", ".join(cells))
