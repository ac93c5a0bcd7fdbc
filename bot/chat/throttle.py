"""A limit on each user's actions, kept in memory so that a flood never reaches the database."""

import math
from collections import OrderedDict

_MINUTE = 60


class Throttle:
    def __init__(self, per_minute: int) -> None:
        self._limit = per_minute
        self._minutes: OrderedDict[int, tuple[float, int]] = OrderedDict()
        """When each user's minute began and their actions since, oldest first."""

    def wait(self, user: int, now: float) -> int:
        """Count an action. Returns 0 if it may go ahead, or else the seconds until one may."""
        if not self._limit:
            return 0
        while self._minutes and next(iter(self._minutes.values()))[0] <= now - _MINUTE:
            self._minutes.popitem(last=False)
        began, actions = self._minutes.get(user, (now, 0))
        self._minutes[user] = began, actions + 1
        return math.ceil(began + _MINUTE - now) if actions >= self._limit else 0
