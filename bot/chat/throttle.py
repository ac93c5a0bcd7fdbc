"""A limit on how often something may be done, kept in memory so that a flood never reaches the database."""

import math
from collections import OrderedDict
from collections.abc import Hashable


class Throttle:
    def __init__(self, limit: int, seconds: float = 60) -> None:
        """A limit of 0 lets everything through."""
        self._limit, self._seconds = limit, seconds
        self._spells: OrderedDict[Hashable, tuple[float, int]] = OrderedDict()
        """When each key's spell began and its actions since, oldest first."""

    def wait(self, key: Hashable, now: float) -> int:
        """Count an action. Returns 0 if it may go ahead, or else the seconds until one may."""
        if not self._limit:
            return 0
        while self._spells and next(iter(self._spells.values()))[0] <= now - self._seconds:
            self._spells.popitem(last=False)
        began, actions = self._spells.get(key, (now, 0))
        self._spells[key] = began, actions + 1
        return math.ceil(began + self._seconds - now) if actions >= self._limit else 0
