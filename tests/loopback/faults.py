"""The ways in which Discord lets a request down."""

import asyncio
from dataclasses import dataclass, field
from enum import Enum


class Error(Enum):
    """An HTTP status, and Discord's own code."""

    UNAUTHORIZED = 401, 0
    NO_SUCH_ROUTE = 404, 0
    UNKNOWN_MESSAGE = 404, 10008
    UNKNOWN_WEBHOOK = 404, 10015
    UNKNOWN_INTERACTION = 404, 10062
    ALREADY_ANSWERED = 400, 40060
    RATE_LIMITED = 429, 0
    SERVER_ERROR = 500, 0


class Refused(Exception):
    def __init__(self, error):
        self.status, code = error.value
        self.body = {"code": code, "message": error.name.replace("_", " ").capitalize()}
        if error is Error.RATE_LIMITED:
            self.body |= {"retry_after": 0.05, "global": False}


@dataclass
class Fault:
    """Meets the next requests of one kind: refuses them, or with no error holds them until released."""

    kind: str
    error: Error | None
    times: int
    met: int = 0
    _released: asyncio.Event = field(default_factory=asyncio.Event)

    def applies_to(self, kind):
        return kind == self.kind and self.met < self.times and not self._released.is_set()

    async def meet(self):
        self.met += 1
        if self.error:
            raise Refused(self.error)
        await self._released.wait()

    def release(self):
        self._released.set()
