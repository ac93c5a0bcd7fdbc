"""`play`"""

import sys
from contextlib import AbstractContextManager, closing
from dataclasses import replace
from random import Random
from typing import Annotated

import typer

from bot.casino.house import House
from bot.casino.settings import Settings
from bot.cli import setup
from bot.store import schema
from bot.store.connection import Db

_A_FIXED_NOON = 1_767_268_800


def play(
    seed: Annotated[int | None, typer.Option(help="Deal the same game every time, and save nothing.")] = None,
) -> None:
    """Play in this terminal. It needs no token."""
    from bot.cli.sitting import Sitting  # kept out of the running bot

    config = setup.settings()
    letters = config.defaults.suit_letters or "utf" not in sys.stdout.encoding.lower()
    if seed is None:
        house = House(replace(config.defaults, suit_letters=letters))
        database: AbstractContextManager[Db] = setup.writer(
            config.database.parent / f"{config.database.stem}-terminal.db"
        )
    else:
        house = House(
            Settings(suit_letters=letters), clock=lambda: _A_FIXED_NOON, entropy=Random(seed).randbytes
        )
        database = closing(schema.in_memory())
    with database as db:
        Sitting(house, db).play()
