"""Balances in another bot's database. The store opens the file; this says what its tables mean."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import Protocol, TypeAlias

from bot.files import ids, names
from bot.files.entries import Listing
from bot.files.field_choice import is_known
from bot.files.fields import KEY_NAMES, VALUE_NAMES, Field, decoded, fields, under_key
from bot.files.keyed import read_fields
from bot.files.strict_json import Number
from bot.files.types import MAX_BYTES, MAX_CELL, BadFile, Problem, Source

Cell: TypeAlias = bytes | int | float | None

_LONGEST_CELL = 2**14
"""Bytes, outside a key-value table."""
_TOP_ROWS = 20


class Database(Protocol):
    @property
    def tables(self) -> Mapping[str, Sequence[str]]:
        """Each table's columns."""

    def rows(self, table: str, columns: Sequence[str], longest: int) -> Iterable[Sequence[Cell]]: ...


def read_tables(database: Database, server: int) -> Listing:
    tables = _nadeko_tables(database) or {table: table for table in database.tables}
    listing = read_fields(
        lambda: chain.from_iterable(_fields(database, *each) for each in tables.items()),
        server,
        Source.DATABASE,
    )
    if listing is None:
        candidates = tuple(_other_numbers(database))
        raise BadFile(Problem.UNCLEAR_FIELDS if candidates else Problem.NO_ROWS, names=candidates)
    return listing


def _nadeko_tables(database: Database) -> dict[str, str] | None:
    """The tables to read, with a name for each. Its others hold amounts too, such as past transactions."""
    found = {names.plain(table): table for table in database.tables}
    users = found.get("discorduser")
    if users is None or names.NADEKO_CASH not in map(names.plain, database.tables[users]):
        return None
    return {users: users} | ({found["bankusers"]: "Bank"} if "bankusers" in found else {})


def _fields(database: Database, table: str, name: str) -> Iterator[Field]:
    columns = {names.plain(column): column for column in database.tables[table]}
    path = () if name == "json" else (name,)  # quick.db's main table
    owners = [column for plain, column in columns.items() if plain in names.IDS]
    amounts = [column for plain, column in columns.items() if is_known((plain,))]
    keys, values = ([columns[each] for each in columns if each in kind] for kind in (KEY_NAMES, VALUE_NAMES))
    if owners and amounts:
        if all(names.plain(column) in names.BANK[0] for column in amounts):
            # The cash may be beside it, under a name that is not known.
            amounts = [column for column in columns.values() if column not in owners]
        for row in database.rows(table, owners + amounts, _LONGEST_CELL):
            yield from fields(dict(zip(owners + amounts, map(_text, row), strict=True)), (), path)
    elif len(keys) == len(values) == 1:
        for key, value in database.rows(table, keys + values, MAX_BYTES):
            stored = decoded(value) if isinstance(value, bytes) else _text(value)
            yield from under_key(_text(key) or "", stored, (), path)


def _other_numbers(database: Database) -> Iterator[str]:
    """The columns of unknown names that hold numbers beside ids."""
    for table, columns in database.tables.items():
        top = list(islice(database.rows(table, columns, _LONGEST_CELL), _TOP_ROWS))
        held = {column: [_text(row[at]) or "" for row in top] for at, column in enumerate(columns)}
        with_ids = [column for column, cells in held.items() if any(map(ids.resembles_id, cells))]
        for column, cells in held.items():
            is_id = column in with_ids or names.plain(column) in names.IDS
            if with_ids and not is_id and any(isinstance(cell, Number) for cell in cells):
                yield f"{table}.{column}"


def _text(cell: Cell) -> str | None:
    if isinstance(cell, bytes):
        return cell[: 4 * MAX_CELL + 1].decode(errors="replace")
    return None if cell is None else Number(repr(cell).replace("inf", "Infinity"))
