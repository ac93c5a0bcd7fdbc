"""Sharing one worker fairly: equal work is done once, a person has one job, and servers take turns."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from typing import Any, TypeAlias, TypeVar

from bot.model.refusals import StillWorking
from bot.model.request import Request
from bot.runtime.turns import Turns
from bot.worker.parent import Worker

T = TypeVar("T")
Job: TypeAlias = Callable[[Worker], Awaitable[T]]


class HeavyJobs:
    def __init__(self) -> None:
        self._worker, self._turns = Worker(), Turns()
        self._people: set[int] = set()
        self._joinable: dict[Hashable, asyncio.Task[Any]] = {}

    def ahead_of(self, server: int) -> int:
        return self._turns.ahead_of(server)

    def has(self, key: Hashable) -> bool:
        return key in self._joinable

    async def run(self, request: Request, key: Hashable, job: Job[T], *, pure: bool = False) -> T:
        """Run a job that a person asked for. Jobs with equal keys share one result.

        A `pure` job depends on its key alone, so anyone may join it until it ends. Any other is joined only
        until it starts, since it would miss a change made after that.
        """
        if pure and self.has(key):
            return await self.run_for_server(request.server, key, job, pure=True)
        user = request.person.user
        if user in self._people:
            raise StillWorking
        self._people.add(user)
        try:
            return await self.run_for_server(request.server, key, job, pure=pure)
        finally:
            self._people.remove(user)

    async def run_for_server(self, server: int, key: Hashable, job: Job[T], *, pure: bool = False) -> T:
        """Run a job that counts against no person."""
        task: asyncio.Task[T] | None = self._joinable.get(key)
        if not task:
            task = self._joinable[key] = asyncio.create_task(self._in_turn(server, key, job, pure))
            task.add_done_callback(lambda done: self._close(key, done))
        return await task  # not shielded: only a stop cancels a caller, and the job should end with it

    async def _in_turn(self, server: int, key: Hashable, job: Job[T], pure: bool) -> T:
        async with self._worker.kept(), self._turns.take(server):
            if not pure:
                del self._joinable[key]
            return await job(self._worker)

    def _close(self, key: Hashable, task: asyncio.Task[Any]) -> None:
        if self._joinable.get(key) is task:
            del self._joinable[key]
