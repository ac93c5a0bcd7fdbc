"""Getting the coach's tables and indices from a worker, so that no move waits for one."""

import asyncio
import logging
from collections import Counter
from enum import Enum, auto
from typing import Any, TypeAlias

from bot.casino.play import grades
from bot.coach.indices import Index
from bot.coach.table import ValueTable, Variant
from bot.engine.rules import Rules
from bot.model.refusals import CoachAway
from bot.runtime.runner import Runner
from bot.runtime.turns import Turns
from bot.worker.parent import Worker, WorkerDied

log = logging.getLogger(__name__)

RETRY_SECONDS = 30
MOST_KEPT = 32
"""Tables and lists of indices together. A table takes 279 kB, and there are too many variants to keep all."""


class NoServer(Enum):
    HOUSE = auto()
    """The bot's own work, which no server asked for."""
    SEVERAL = auto()
    """The owner of an entry that more than one server uses."""


Owner: TypeAlias = int | NoServer
Key: TypeAlias = Variant | Rules
"""A table goes by its variant, and a list of indices by its rules."""


class CoachCache:
    """Servers take turns at the worker, and the one that fills the cache loses its own entries first."""

    def __init__(self, runner: Runner) -> None:
        self._runner, self._tables = runner, runner.house.values
        self._indices: dict[Rules, list[Index]] = {}
        self._owners: dict[Key, Owner] = {}
        """The server that each entry is kept for, with the least recently used entry first."""
        # A worker of its own, so that a hint never queues behind pictures or an import.
        self._worker, self._turns = Worker(), Turns()
        self._queued: dict[tuple[Owner, Key], asyncio.Task[None]] = {}
        self._resting_until = 0.0

    def prepare(self, rules: Rules, server: Owner = NoServer.HOUSE) -> None:
        """Start on a table that will soon be wanted."""
        self._start(Variant.of(rules), server)

    async def table(self, rules: Rules, server: Owner = NoServer.HOUSE) -> ValueTable:
        variant = Variant.of(rules)
        if not await self._ready(variant, server):
            raise CoachAway
        return self._tables[variant]

    async def edge(self, rules: Rules, server: Owner = NoServer.HOUSE) -> float | None:
        variant = Variant.of(rules)
        return self._tables[variant].house_edge(rules) if await self._ready(variant, server) else None

    async def indices(self, rules: Rules, server: Owner = NoServer.HOUSE) -> list[Index]:
        if not await self._ready(rules, server):
            raise CoachAway
        return self._indices[rules]

    async def catch_up(self) -> None:
        """Grade the rounds that finished before their table was ready."""
        # A variant at a time, as the backlog may have more than the cache keeps.
        while variants := await self._runner.read(grades.awaited_variants):
            if not await self._ready(min(variants), NoServer.HOUSE):
                return
            await self._runner.run(grades.catch_up)

    async def close(self) -> None:
        for task in self._queued.values():
            task.cancel()
        await asyncio.gather(*self._queued.values(), return_exceptions=True)

    async def _ready(self, key: Key, server: Owner) -> bool:
        if task := self._start(key, server):
            await asyncio.shield(task)
        return key in self._store(key)

    def _start(self, key: Key, server: Owner) -> asyncio.Task[None] | None:
        if key in self._store(key):
            self._note_use(key, server)
            return None
        # Each server queues for itself, or it would inherit a place at the back of another's queue.
        if (server, key) not in self._queued and not self._resting():
            self._queued[server, key] = asyncio.create_task(self._in_turn(key, server))
        return self._queued.get((server, key))

    async def _in_turn(self, key: Key, server: Owner) -> None:
        try:
            async with self._worker.kept(), self._turns.take(server):
                if key not in self._store(key) and not self._resting():
                    await self._compute(key)
                if key in self._store(key):
                    self._note_use(key, server)
        finally:
            del self._queued[server, key]

    async def _compute(self, key: Key) -> None:
        work = "bot.coach.solver:solve" if isinstance(key, Variant) else "bot.coach.solver.break_even:indices"
        try:
            self._store(key)[key] = await self._worker.call(work, key)
        except Exception as error:
            message = "The coach could not compute %s: %s. It tries again in %d s"
            log.error(message, key, error, RETRY_SECONDS, exc_info=not isinstance(error, WorkerDied))
            self._resting_until = asyncio.get_running_loop().time() + RETRY_SECONDS

    def _note_use(self, key: Key, server: Owner) -> None:
        owner = self._owners.pop(key, NoServer.HOUSE)
        if server not in (owner, NoServer.HOUSE):
            owner = server if owner is NoServer.HOUSE else NoServer.SEVERAL
        self._owners[key] = owner
        if len(self._owners) > MOST_KEPT:
            self._drop_one()

    def _drop_one(self) -> None:
        """Drop the least recently used entry of the owner that has the most."""
        held = Counter(self._owners.values())
        held[NoServer.SEVERAL] = 1  # nobody is hoarding these
        stalest = max(self._owners, key=lambda each: held[self._owners[each]])
        del self._owners[stalest], self._store(stalest)[stalest]

    def _store(self, key: Key) -> dict[Any, Any]:
        return self._tables if isinstance(key, Variant) else self._indices

    def _resting(self) -> bool:
        return asyncio.get_running_loop().time() < self._resting_until
