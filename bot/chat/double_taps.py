"""Telling a second tap from a decision, when the first tap has put a new button under the finger."""

from collections import OrderedDict
from typing import NamedTuple

from bot.casino.play.views import Effect
from bot.model.request import Request

GUARD_SECONDS = 0.75
_KEPT_SECONDS = 10
"""Longer than a press can take to arrive and still be acted on."""


class _Change(NamedTuple):
    at: float
    dealt: bool


class DoubleTaps:
    """Times are by Discord's clock, so a slow connection neither shortens nor lengthens the guard."""

    def __init__(self) -> None:
        self._changes: OrderedDict[tuple[int, int | None], _Change] = OrderedDict()

    def note(self, request: Request, effect: Effect, at: float) -> None:
        """A person's press has changed its message."""
        if effect is Effect.NONE:
            return
        key = request.person.user, request.message
        self._changes[key] = _Change(max(at, request.at), effect is Effect.DEALT)
        self._changes.move_to_end(key)
        while (
            abs(request.at - next(iter(self._changes.values())).at) > _KEPT_SECONDS and len(self._changes) > 1
        ):
            self._changes.popitem(last=False)

    def is_second_tap(self, request: Request, *, costly: bool) -> bool:
        """`costly` is for a press that stakes or surrenders."""
        change = self._changes.get((request.person.user, request.message))
        return change is not None and request.at < change.at + GUARD_SECONDS and (costly or change.dealt)
