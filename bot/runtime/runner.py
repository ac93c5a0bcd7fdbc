"""Running use cases: in the bot, each in a transaction of its own and none blocking the others."""

import pickle
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import TypeVar, TypeVarTuple, cast

from bot.casino.players import preferences
from bot.casino.transaction import House, Outdated, Transaction, reading
from bot.model.refusals import Refusal
from bot.model.request import Request
from bot.model.settings import Settings
from bot.runtime.heavy_jobs import HeavyJobs
from bot.store.connection import Db, StorageError
from bot.store.database import Database

T = TypeVar("T")
Ts = TypeVarTuple("Ts")


class Runner:
    def __init__(self, house: House, database: Database, show: Callable[[Outdated], None]) -> None:
        """`show` is told of each message that is out of date, once the change is stored."""
        self.house, self.database, self.show = house, database, show
        self.failed_commits = 0
        self.heavy = HeavyJobs()
        self.language_settings = lru_cache(maxsize=4096)(self._language_settings)
        """By server and user. Every interaction needs them before it can say a word."""

    async def run(self, use_case: Callable[[Transaction, *Ts], T], *arguments: *Ts, long: bool = False) -> T:
        """Change something. Returns only after the commit. `long` work runs off the event loop."""

        def work(db: Db) -> tuple[T | Refusal, Transaction]:
            tx = Transaction(self.house, db)
            try:
                return use_case(tx, *arguments), tx
            except Refusal as refusal:
                tx.undo()
                return refusal, tx

        try:
            result, done = await self.database.write(work, long=long)
        except StorageError:
            self.failed_commits += 1
            raise
        if isinstance(result, Refusal):
            raise result
        if done.changes_wording:
            self.language_settings.cache_clear()
        for message in done.outdated:
            self.show(message)
        return result

    async def read(self, use_case: Callable[[Transaction, *Ts], T], *arguments: *Ts) -> T:
        return await self.database.read(lambda db: use_case(Transaction(self.house, db), *arguments))

    def peek(self, use_case: Callable[[Transaction, *Ts], T], *arguments: *Ts) -> T:
        """As `read`, for a row or two, where a trip to the reading thread would cost more than the query."""
        return self.database.peek(lambda db: use_case(Transaction(self.house, db), *arguments))

    def _language_settings(self, server: int, user: int) -> tuple[str | None, Settings]:
        return self.peek(preferences.language_settings, server, user)

    async def read_apart(
        self, request: Request, use_case: Callable[[Transaction, *Ts], T], *arguments: *Ts
    ) -> T:
        """A long read, in the worker process. In a thread it would starve the event loop of the GIL."""
        call = (self.database.path, self.house.defaults, self.house.clock(), use_case, arguments)
        key = pickle.dumps((use_case, arguments))  # not every argument can be hashed
        read = await self.heavy.run(
            request, key, lambda worker: worker.call(f"{__name__}:_read_apart", *call)
        )
        return cast(T, read)


def _read_apart(
    path: Path, defaults: Settings, now: float, use_case: Callable[..., T], arguments: tuple[object, ...]
) -> T:
    with reading(House(defaults, clock=lambda: now), path) as tx:
        return use_case(tx, *arguments)
