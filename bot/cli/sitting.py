"""What `play` and `drill` share: one player at a terminal, with a casino of their own."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import replace
from random import Random
from typing import Any, Self, TypeVar, TypeVarTuple

from rich.console import Console
from rich.text import Text

from bot.casino.transaction import House, Transaction, writing
from bot.cli import setup
from bot.coach.solver import solve
from bot.coach.table import ValueTable, Variant
from bot.engine.rules import Rules
from bot.model.request import Person, Request
from bot.model.settings import Settings
from bot.screens.console import draw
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
        config, console = setup.settings(), Console(soft_wrap=True)
        letters = config.defaults.suit_letters or console.options.ascii_only
        if seed is None:
            house = House(replace(config.defaults.changed(changes), suit_letters=letters))
            own_file = config.database.parent / f"{config.database.stem}-terminal.db"
            with setup.writer(replace(config, database=own_file, start_afresh=True)) as db:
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
        self._console.print(draw(text, tone, unicode=not self._console.options.ascii_only))

    def _ask(self, prompt: str) -> str:
        typed = self._console.input(Text(prompt)).strip().lower()
        if typed in ("q", "quit", "exit"):
            raise Leaving
        return typed

    def _show(self, text: str, tone: Tone = Tone.PLAIN) -> None:
        self._say(f"\n{text}", tone)

    def _table(self, rules: Rules) -> ValueTable:
        variant, values = Variant.of(rules), self._house.values
        if variant not in values:
            values[variant] = solve(variant)
        return values[variant]
