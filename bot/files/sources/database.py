"""Another bot's SQLite database. The store opens the file, and this says what its tables hold."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Protocol

from bot.files.accounts import Account, BalanceFields, Cell, KnownFile, Notes
from bot.files.sources import quick_db
from bot.files.sources.id_columns import IdColumns, find_id_columns
from bot.files.types import BadFile


class Tables(Protocol):
    @property
    def columns(self) -> Mapping[str, Sequence[str]]:
        """By table."""

    def rows(self, table: str, columns: Sequence[str]) -> Iterable[Sequence[Cell]]: ...

    def samples(self, table: str, column: str) -> Sequence[Cell]: ...


def samples(tables: Tables, server: int) -> Iterator[Account]:
    """Enough to show every field. A table of past transactions can be far too long to go through."""
    for table, columns in tables.columns.items():
        if pair := quick_db.key_and_value(columns):
            yield from quick_db.accounts(tables.rows(table, pair), table, server)
            continue
        values = [tables.samples(table, column) for column in columns]
        has_users = _id_columns(columns, values, server) is not None
        for column, cells in zip(columns, values, strict=True):
            for cell in cells:
                yield Account("a user" if has_users else None, None, {f"{table}.{column}": cell})


def read(tables: Tables, balance: BalanceFields, server: int) -> KnownFile:
    """Only the tables that the balance comes from."""
    return KnownFile(partial(_accounts, tables, {name.casefold() for name in balance.names}, server))


def _accounts(tables: Tables, wanted: set[str], server: int, _: Notes) -> Iterator[Account]:
    for table, columns in tables.columns.items():
        if not any(f"{name}.".startswith(f"{table.casefold()}.") for name in wanted):
            continue
        if pair := quick_db.key_and_value(columns):
            yield from quick_db.accounts(tables.rows(table, pair), table, server)
        elif owners := _id_columns(columns, [tables.samples(table, each) for each in columns], server):
            fields = [f"{table}.{column}" for column in columns]
            for number, row in enumerate(tables.rows(table, columns), 1):
                yield owners.account(row, fields, number)


def _id_columns(columns: Sequence[str], values: Sequence[Sequence[Cell]], server: int) -> IdColumns | None:
    """None for a table whose rows are not each one user's, such as a shop's or one of gifts."""
    with suppress(BadFile):
        return find_id_columns(columns, values, server, row=1)
    return None
