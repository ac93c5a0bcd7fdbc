"""A lock that takes servers in turn, so that a busy one cannot keep the others waiting."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager


class Turns:
    def __init__(self) -> None:
        self._queues: dict[Hashable, deque[asyncio.Event]] = {}
        """By server. The first in the first queue holds the lock."""

    def ahead_of(self, server: Hashable) -> int:
        """How many would go before one more from this server."""
        own = len(self._queues.get(server, ()))
        return sum(min(len(queue), own + 1) for queue in self._queues.values())

    @asynccontextmanager
    async def take(self, server: Hashable) -> AsyncIterator[None]:
        queue, turn = self._queues.setdefault(server, deque()), asyncio.Event()
        queue.append(turn)
        self._call_first()
        try:
            await turn.wait()
            yield
        finally:
            queue.remove(turn)
            if not queue:
                del self._queues[server]
            elif turn.is_set():
                self._queues[server] = self._queues.pop(server)  # to the back
            self._call_first()

    def _call_first(self) -> None:
        if self._queues:
            next(iter(self._queues.values()))[0].set()
