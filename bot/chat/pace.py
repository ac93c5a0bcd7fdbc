"""Keeping requests under one of Discord's rate limits, so that none is refused."""

import time
from collections import deque


class Pace:
    """At most `count` requests in any `seconds`, first come first served."""

    def __init__(self, count: int, seconds: float) -> None:
        self._seconds = seconds
        self._booked: deque[float] = deque(maxlen=count)

    @property
    def idle(self) -> bool:
        return not self._booked or self._booked[-1] + self._seconds <= time.monotonic()

    def book(self) -> float:
        """Take the next turn, and return how long to wait for it."""
        now = time.monotonic()
        turn = max(now, self._booked[0] + self._seconds) if len(self._booked) == self._booked.maxlen else now
        self._booked.append(turn)
        return turn - now
