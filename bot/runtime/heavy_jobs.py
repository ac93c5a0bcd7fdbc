"""Sharing one worker fairly: equal work is done once, a person has one job, and servers take turns."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from typing import Any, TypeVar

from bot.model.refusals import StillWorking
from bot.model.request import Request
from bot.runtime.turns import Turns
from bot.worker.parent import Worker

T = TypeVar("T")


class HeavyJobs:
    def __init__(self) -> None:
        self._worker, self._turns = Worker(), Turns()
        self._people: set[int] = set()
        self._joinable: dict[Hashable, asyncio.Task[Any]] = {}

    def ahead_of(self, request: Request) -> int:
        return self._turns.ahead_of(request.server)

    def has(self, key: Hashable) -> bool:
        return key in self._joinable

    async def run(
        self, request: Request, key: Hashable, job: Callable[[Worker], Awaitable[T]], *, pure: bool = False
    ) -> T:
        """Jobs with equal keys share one result.

        A `pure` job depends on its key alone, so anyone may join it until it ends. Any other is joined only
        until it starts, since it would miss a change made after that.
        """
        user = request.person.user
        task: asyncio.Task[T] | None = self._joinable.get(key)
        if task and pure:
            return await task
        if user in self._people:
            raise StillWorking
        if not task:
            task = self._joinable[key] = asyncio.create_task(self._in_turn(request.server, key, job, pure))
            task.add_done_callback(lambda done: self._close(key, done))
        self._people.add(user)
        try:
            return await task  # not shielded: only a stop cancels a caller, and the job should end with it
        finally:
            self._people.remove(user)

    async def _in_turn(
        self, server: int, key: Hashable, job: Callable[[Worker], Awaitable[T]], pure: bool
    ) -> T:
        async with self._worker.kept(), self._turns.take(server):
            if not pure:
                del self._joinable[key]
            return await job(self._worker)

    def _close(self, key: Hashable, task: asyncio.Task[Any]) -> None:
        if self._joinable.get(key) is task:
            del self._joinable[key]
