"""The balances in another bot's database. A worker runs this, so that its memory limit applies."""

from collections.abc import Sequence
from pathlib import Path

from bot.files.balances import read_database
from bot.files.types import Balances
from bot.store import foreign


def read(path: Path, server: int, named: Sequence[str]) -> Balances:
    with foreign.opened(path) as tables:
        return read_database(tables, server, named)
