"""The ways in which Discord lets a request down."""

import asyncio
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple


class Error(Enum):
    """An HTTP status, and Discord's own code."""

    UNAUTHORIZED = 401, 0
    NO_SUCH_ROUTE = 404, 0
    UNKNOWN_CHANNEL = 404, 10003
    UNKNOWN_MESSAGE = 404, 10008
    UNKNOWN_WEBHOOK = 404, 10015
    UNKNOWN_INTERACTION = 404, 10062
    ALREADY_ANSWERED = 400, 40060
    MALFORMED = 400, 50035
    THREAD_ARCHIVED = 400, 50083
    ENTRY_POINT_LEFT_OUT = 400, 50240
    MISSING_ACCESS = 403, 50001
    THREAD_LOCKED = 403, 160005
    BLOCKED = 403, 40333
    RATE_LIMITED = 429, 0
    SERVER_ERROR = 500, 0
    UNAVAILABLE = 503, 0


class Drop(Enum):
    """The connection is cut, before the request has had its effect or after."""

    REQUEST = auto()
    REPLY = auto()


class Ban(NamedTuple):
    """Cloudflare's 429, which never reaches Discord."""

    seconds: float


class GlobalLimit(NamedTuple):
    """Discord's 429 for all requests that carry the bot's token."""

    seconds: float


class Refused(Exception):
    def __init__(self, error):
        limit = {"retry_after": 0.05, "global": False}
        if isinstance(error, GlobalLimit):
            error, limit = Error.RATE_LIMITED, {"retry_after": error.seconds, "global": True}
        self.status, code = error.value
        self.body = {"code": code, "message": error.name.replace("_", " ").capitalize()}
        if error is Error.RATE_LIMITED:
            self.body |= limit


@dataclass
class Fault:
    """Meets the next requests of one kind: refuses them, or with no error holds them until released."""

    kind: str
    error: Error | Drop | Ban | GlobalLimit | None
    times: int
    met: int = 0
    _released: asyncio.Event = field(default_factory=asyncio.Event)

    def applies_to(self, kinds):
        return self.kind in kinds and self.met < self.times and not self._released.is_set()

    async def meet(self):
        """Returns what befalls the request, once it may go on."""
        self.met += 1
        if self.error is None:
            await self._released.wait()
        return self.error

    def release(self):
        self._released.set()
