"""Telling a second tap from a decision, when the first tap has put a new button under the finger."""

from collections import OrderedDict
from typing import NamedTuple, TypeAlias

from bot.casino.play.views import Effect
from bot.engine.chips import Chips
from bot.model.request import Request

GUARD_SECONDS = 0.75
_KEPT_SECONDS = 10
"""Longer than a press can take to arrive and still be acted on."""


Presser: TypeAlias = tuple[int, int | None]
"""A person, and the message that they pressed."""


class _Change(NamedTuple):
    at: float
    dealt: bool
    claimed: Chips
    """The daily that it claimed, which a second tap must not wipe from the screen."""
    unpainted: int | None = None
    """The table, until a picture of the change has been sent."""


class DoubleTaps:
    """Times are by Discord's clock.

    The guard starts when the new buttons are sent, which is never after they appear. So a press that comes
    later than the guard after seeing them always counts, however slow Discord's reply is.
    """

    def __init__(self) -> None:
        self._changes: OrderedDict[Presser, _Change] = OrderedDict()

    def note(self, request: Request, effect: Effect, at: float, claimed: Chips = 0) -> None:
        """A person's press has changed its message."""
        if effect is Effect.NONE:
            return
        key = request.person.user, request.message
        self._changes[key] = _Change(max(at, request.at), effect is Effect.DEALT, claimed)
        self._changes.move_to_end(key)
        while (
            abs(request.at - next(iter(self._changes.values())).at) > _KEPT_SECONDS and len(self._changes) > 1
        ):
            self._changes.popitem(last=False)

    def await_painting(self, request: Request, sitting: int) -> None:
        """At a table the new buttons come later than the press, so its guard starts again then."""
        if change := self._changes.get(key := (request.person.user, request.message)):
            self._changes[key] = change._replace(unpainted=sitting)

    def painted(self, sitting: int, at: float) -> None:
        """A picture of this table goes out then. Only the first since a press starts its guard again."""
        for key, change in list(self._changes.items()):
            if change.unpainted == sitting:
                self._changes[key] = change._replace(at=max(at, change.at), unpainted=None)

    def claimed(self, request: Request) -> Chips:
        return self._changes[request.person.user, request.message].claimed

    def is_second_tap(self, request: Request, *, costly: bool) -> bool:
        """`costly` is for a press that stakes, surrenders or gives up a seat."""
        change = self._changes.get((request.person.user, request.message))
        return change is not None and request.at < change.at + GUARD_SECONDS and (costly or change.dealt)
