"""The one sender of what answers no interaction, such as rounds' edits, boards and the moderators' log.

Edits that are sent side by side can land in any order. So a message has one request under way at a time,
drawn from the newest stored state. Nothing here is stored: `agenda.reopen` finds what is unsent at a start.
"""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from typing import NamedTuple
from weakref import WeakValueDictionary

from bot.casino.transaction import Outdated, Subject
from bot.chat.pace import Pace
from bot.chat.transport import Transport
from bot.runtime import faults
from bot.runtime.faults import Undelivered
from bot.runtime.runner import Runner
from bot.store.connection import StorageError

GAP_SECONDS = 0.5
"""The least time between two edits of a message. It gathers a burst of presses into one."""
_CHANNEL_EDITS, _IN_GAPS = 5, 11
"""A channel takes about five edits in five seconds. The spare gap is for a turn that waits for an answer."""
PAUSE_AFTER_FAULT, PAUSE_AFTER_REFUSAL = (1, 8), (4, 300)
"""The first and the longest, in seconds. They double, as refused requests count toward a ban of the host."""


class Errand(NamedTuple):
    channel: int | None
    """Whose allowance of edits it uses."""
    send: Callable[[], Awaitable[None]]
    """Raises `Undelivered` to be tried again later."""


class Messages(ABC):
    """The messages of one `Subject`."""

    gaps = 0
    """Between two of a message's requests."""

    def __init__(self, transport: Transport, runner: Runner) -> None:
        self._transport, self._runner = transport, runner

    @abstractmethod
    async def draw(self, number: int) -> Errand | None:
        """None if Discord already shows what is stored."""


class Painter:
    def __init__(self) -> None:
        self.subjects: dict[Subject, Messages] = {}
        self.tasks: dict[Outdated, asyncio.Task[None]] = {}
        self._behind: set[Outdated] = set()
        self._resting: dict[Outdated, asyncio.TimerHandle] = {}
        self._pauses: dict[Outdated, float] = {}
        """The last pause of each message that is failing."""
        self._booked: set[Outdated] = set()
        self._channels: dict[int, Pace] = {}
        self._locks: WeakValueDictionary[Outdated, asyncio.Lock] = WeakValueDictionary()

    def show(self, message: Outdated) -> None:
        self._behind.add(message)
        if message not in self.tasks and message not in self._resting:
            self.tasks[message] = asyncio.create_task(self._paint(message))

    def try_again(self, message: Outdated) -> None:
        """As `show`, when something has changed that may let a failing message through."""
        if self.is_failing(message) and message in self._resting:
            self._resting.pop(message).cancel()
        self.show(message)

    def is_failing(self, message: Outdated) -> bool:
        return message in self._pauses

    def lock(self, message: Outdated) -> asyncio.Lock:
        """Held during a request. An answer that edits the same message holds it too, to keep the order."""
        return self._locks.setdefault(message, asyncio.Lock())

    def hurry(self) -> None:
        """Send what only waits out a gap, as the bot is stopping."""
        for message in (self._behind & self._resting.keys()) - self._pauses.keys():
            self._resting.pop(message).cancel()
            self.show(message)

    async def _paint(self, message: Outdated) -> None:
        rest = 0.0
        try:
            async with self.lock(message):
                self._behind.discard(message)
                rest = await self._send(message)
        except Exception as error:  # noqa: BLE001 - a background job's boundary
            self._behind.add(message)
            rest = self._pause(message, error)
        finally:
            del self.tasks[message]
        self._resting[message] = asyncio.get_running_loop().call_later(rest, self._wake, message)

    async def _send(self, message: Outdated) -> float:
        """Returns how long the message must rest."""
        subject, has_turn = self.subjects[message.subject], message in self._booked
        self._booked.discard(message)
        errand = await subject.draw(message.number)
        if errand and errand.channel and not has_turn and (wait := self._book(errand.channel)):
            # It is drawn again when its turn comes, so that the turn carries the newest state.
            self._booked.add(message)
            self._behind.add(message)
            return wait
        if errand:
            await errand.send()
        self._pauses.pop(message, None)
        return subject.gaps * GAP_SECONDS if errand else 0

    def _wake(self, message: Outdated) -> None:
        del self._resting[message]
        if message in self._behind:
            self.show(message)

    def _book(self, channel: int) -> float:
        if channel not in self._channels:
            self._channels = {each: pace for each, pace in self._channels.items() if not pace.idle}
            self._channels[channel] = Pace(_CHANNEL_EDITS, _IN_GAPS * GAP_SECONDS)
        return self._channels[channel].book()

    def _pause(self, message: Outdated, error: Exception) -> float:
        """A fault is logged once, until a request gets through."""
        if message not in self._pauses:
            faults.report(f"updating {message.subject.name.lower()} {message.number}", error)
        passing = error.passing if isinstance(error, Undelivered) else isinstance(error, StorageError)
        first, longest = PAUSE_AFTER_FAULT if passing else PAUSE_AFTER_REFUSAL
        self._pauses[message] = min(max(2 * self._pauses.get(message, 0), first), longest)
        return self._pauses[message]
