"""Getting the coach's tables from a worker, so that no move waits for one."""

import asyncio
import logging

from bot.casino.coaching import grades
from bot.coach.table import ValueTable, Variant
from bot.engine.rules import Rules
from bot.model.refusals import CoachAway
from bot.runtime.runner import Runner
from bot.worker.parent import Worker

log = logging.getLogger(__name__)

RETRY_SECONDS = 30


class CoachCache:
    def __init__(self, runner: Runner) -> None:
        self._runner, self._values = runner, runner.house.values
        # A worker of its own, so that a hint never queues behind pictures or an import.
        self._worker = Worker()
        self._solving: dict[Variant, asyncio.Task[None]] = {}
        self._resting_until = 0.0

    def prepare(self, rules: Rules) -> None:
        """Start on a table that will soon be wanted."""
        self._start(Variant.of(rules))

    async def table(self, rules: Rules) -> ValueTable:
        variant = Variant.of(rules)
        if not await self._ready(variant):
            raise CoachAway
        return self._values[variant]

    async def edge(self, rules: Rules) -> float | None:
        variant = Variant.of(rules)
        return self._values[variant].house_edge(rules) if await self._ready(variant) else None

    async def catch_up(self) -> None:
        """Grade the rounds that finished before their table was ready."""
        while variants := await self._runner.read(grades.awaited_variants):
            if not all([await self._ready(variant) for variant in variants]):
                return
            await self._runner.run(grades.catch_up)

    async def close(self) -> None:
        for solving in self._solving.values():
            solving.cancel()
        await asyncio.gather(*self._solving.values(), return_exceptions=True)

    async def _ready(self, variant: Variant) -> bool:
        if solving := self._start(variant):
            await asyncio.shield(solving)
        return variant in self._values

    def _start(self, variant: Variant) -> asyncio.Task[None] | None:
        missing = variant not in self._values and variant not in self._solving
        if missing and asyncio.get_running_loop().time() >= self._resting_until:
            self._solving[variant] = asyncio.create_task(self._solve(variant))
        return self._solving.get(variant)

    async def _solve(self, variant: Variant) -> None:
        try:
            self._values[variant] = await self._worker.call("bot.coach.solver:solve", variant)
        except Exception:
            log.exception("The coach could not compute %s; it tries again in %d s", variant, RETRY_SECONDS)
            self._resting_until = asyncio.get_running_loop().time() + RETRY_SECONDS
        finally:
            del self._solving[variant]
