"""What `play` and `drill` share: one player at a terminal, with a casino of their own."""

import os
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import replace
from random import Random
from typing import Any, Self, TypeVar, TypeVarTuple

from bot.casino.transaction import House, Transaction, writing
from bot.cli import setup
from bot.coach.table import ValueTable, Variant
from bot.engine.rules import Rules
from bot.model.request import Person, Request
from bot.model.settings import Settings
from bot.screens.console import Console
from bot.screens.screen import Tone
from bot.store import schema
from bot.store.connection import Db

T = TypeVar("T")
Ts = TypeVarTuple("Ts")

PLAYER = Person(1, "Player")
SERVER = 1
_A_FIXED_NOON = 1_767_268_800


class Leaving(Exception):
    pass


class Sitting:
    def __init__(self, house: House, db: Db, console: Console) -> None:
        self._house, self._db, self._console = house, db, console

    @classmethod
    @contextmanager
    def opened(cls, changes: Mapping[str, Any], seed: int | None) -> Iterator[Self]:
        """With the host's settings and the terminal's own database. With a seed it uses neither."""
        config, console = setup.settings(), _console()
        letters = config.defaults.suit_letters or not console.unicode
        if seed is None:
            house = House(replace(config.defaults.changed(changes), suit_letters=letters))
            own_file = config.database.parent / f"{config.database.stem}-terminal.db"
            with setup.writer(replace(config, database=own_file)) as db:
                yield cls(house, db, console)
        else:
            settings = Settings(suit_letters=letters).changed(changes)
            house = House(settings, clock=lambda: _A_FIXED_NOON, entropy=Random(seed).randbytes)
            with closing(schema.in_memory()) as db:
                yield cls(house, db, console)

    def run(self, use_case: Callable[[Transaction, Request, *Ts], T], *arguments: *Ts) -> T:
        request = Request(SERVER, PLAYER, int.from_bytes(self._house.entropy(7)), self._house.clock())
        with writing(self._house, self._db) as tx:
            return use_case(tx, request, *arguments)

    def _say(self, text: str, tone: Tone = Tone.PLAIN) -> None:
        print(self._console.draw(text, tone), flush=True)

    def _show(self, text: str, tone: Tone = Tone.PLAIN) -> None:
        self._say(f"\n{text}", tone)

    def _table(self, rules: Rules) -> ValueTable:
        from bot.coach.solver import (
            solve,  # `run` loads this module, and numpy is kept out of the running bot
        )

        variant, values = Variant.of(rules), self._house.values
        if variant not in values:
            values[variant] = solve(variant)
        return values[variant]


def _console() -> Console:
    colour = sys.stdout.isatty() and os.environ.get("TERM") != "dumb" and not os.environ.get("NO_COLOR")
    return Console(colour, unicode="utf" in sys.stdout.encoding.lower())


def ask(prompt: str) -> str:
    typed = input(prompt).strip().lower()
    if typed in ("q", "quit", "exit"):
        raise Leaving
    return typed
