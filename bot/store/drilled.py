"""The cells of the chart that a player last drilled from their review, and how they have fared since."""

from collections.abc import Mapping
from typing import NamedTuple, TypeAlias

from bot.store.connection import Db

CellKey: TypeAlias = tuple[str, int]
"""A holding, as a habit stores it, and the value of an upcard."""


class Progress(NamedTuple):
    """In rounds for chips: how often a cell came up, and how often it was played right."""

    met_before: int
    right_before: int
    met_since: int = 0
    right_since: int = 0


_COLUMNS = ", ".join(Progress._fields)


def start(db: Db, wallet: int, cells: Mapping[CellKey, Progress]) -> None:
    db.execute("DELETE FROM drilled WHERE wallet = ?", (wallet,))
    db.executemany(
        f"INSERT INTO drilled (wallet, holding, upcard, {_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?)",
        [(wallet, *cell, *progress) for cell, progress in cells.items()],
    )


def count(db: Db, wallet: int, cell: CellKey, *, right: bool) -> None:
    db.execute(
        "UPDATE drilled SET met_since = met_since + 1, right_since = right_since + ?"
        " WHERE wallet = ? AND holding = ? AND upcard = ?",
        (right, wallet, *cell),
    )


def cells(db: Db, wallet: int) -> dict[CellKey, Progress]:
    rows = db.execute(f"SELECT holding, upcard, {_COLUMNS} FROM drilled WHERE wallet = ?", (wallet,))
    return {(holding, upcard): Progress(*counts) for holding, upcard, *counts in rows}


def total(db: Db, wallet: int) -> Progress | None:
    found = cells(db, wallet).values()
    return Progress(*map(sum, zip(*found, strict=True))) if found else None
