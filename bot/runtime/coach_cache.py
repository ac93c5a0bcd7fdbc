"""Getting the coach's tables and indices from a worker, so that no move waits for one."""

import asyncio
import logging
from collections import Counter
from typing import Any, TypeAlias

from bot.casino.play import grades
from bot.coach.indices import Index
from bot.coach.table import ValueTable, Variant
from bot.engine.rules import Rules
from bot.model.refusals import CoachAway
from bot.runtime.runner import Runner
from bot.runtime.turns import Turns
from bot.worker.parent import Worker

log = logging.getLogger(__name__)

RETRY_SECONDS = 30
MOST_KEPT = 32
"""Tables and lists of indices together. A table takes 279 kB."""
HOUSE, _SEVERAL = 0, -1
"""These stand in for a server: in the bot's own work, and as the owner of what several servers use."""

Key: TypeAlias = Variant | Rules
"""A table goes by its variant, and a list of indices by its rules."""


class CoachCache:
    """Servers take turns at the worker, and the one that fills the cache loses its own entries first."""

    def __init__(self, runner: Runner) -> None:
        self._runner, self._tables = runner, runner.house.values
        self._indices: dict[Rules, list[Index]] = {}
        self._owners: dict[Key, int] = {}
        """The server that each entry is kept for, with the least recently used entry first."""
        # A worker of its own, so that a hint never queues behind pictures or an import.
        self._worker, self._turns = Worker(), Turns()
        self._queued: dict[tuple[int, Key], asyncio.Task[None]] = {}
        self._resting_until = 0.0

    def prepare(self, rules: Rules, server: int = HOUSE) -> None:
        """Start on a table that will soon be wanted."""
        self._start(Variant.of(rules), server)

    async def table(self, rules: Rules, server: int = HOUSE) -> ValueTable:
        variant = Variant.of(rules)
        if not await self._ready(variant, server):
            raise CoachAway
        return self._tables[variant]

    async def edge(self, rules: Rules, server: int = HOUSE) -> float | None:
        variant = Variant.of(rules)
        return self._tables[variant].house_edge(rules) if await self._ready(variant, server) else None

    async def indices(self, rules: Rules, server: int = HOUSE) -> list[Index]:
        if not await self._ready(rules, server):
            raise CoachAway
        return self._indices[rules]

    async def catch_up(self) -> None:
        """Grade the rounds that finished before their table was ready."""
        # A variant at a time, as the backlog may have more than the cache keeps.
        while variants := await self._runner.read(grades.awaited_variants):
            if not await self._ready(min(variants), HOUSE):
                return
            await self._runner.run(grades.catch_up)

    async def close(self) -> None:
        for task in self._queued.values():
            task.cancel()
        await asyncio.gather(*self._queued.values(), return_exceptions=True)

    async def _ready(self, key: Key, server: int) -> bool:
        if task := self._start(key, server):
            await asyncio.shield(task)
        return key in self._store(key)

    def _start(self, key: Key, server: int) -> asyncio.Task[None] | None:
        if key in self._store(key):
            self._note_use(key, server)
            return None
        # Each server queues for itself, or it would inherit a place at the back of another's queue.
        if (server, key) not in self._queued and not self._resting():
            self._queued[server, key] = asyncio.create_task(self._in_turn(key, server))
        return self._queued.get((server, key))

    async def _in_turn(self, key: Key, server: int) -> None:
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
        except Exception:
            log.exception("The coach could not compute %s; it tries again in %d s", key, RETRY_SECONDS)
            self._resting_until = asyncio.get_running_loop().time() + RETRY_SECONDS

    def _note_use(self, key: Key, server: int) -> None:
        users = {self._owners.pop(key, HOUSE), server} - {HOUSE}
        self._owners[key] = _SEVERAL if len(users) > 1 else max(users, default=HOUSE)
        if len(self._owners) > MOST_KEPT:
            held = Counter(self._owners.values())
            held[_SEVERAL] = 1  # nobody is hoarding these
            stalest = max(self._owners, key=lambda each: held[self._owners[each]])
            del self._owners[stalest], self._store(stalest)[stalest]

    def _store(self, key: Key) -> dict[Any, Any]:
        return self._tables if isinstance(key, Variant) else self._indices

    def _resting(self) -> bool:
        return asyncio.get_running_loop().time() < self._resting_until
