"""Spacing out the starts of a bot that keeps failing, whatever it is that restarts it.

Discord resets a token that logs in over 1,000 times in a day. Each start takes a turn from an allowance that
grows back, so a rare crash costs no wait, and a day has at most 120 + 360 starts.
"""

from pathlib import Path

from bot.host.timestamps import Timestamp

ALLOWANCE = 120
REGROWTH_SECONDS = 240


class Logins:
    def __init__(self, database: Path) -> None:
        self._whole_at = Timestamp(database, "logins")

    def wait(self, now: float) -> float:
        """The seconds until there is a turn to take."""
        return max(0, self._used_seconds(now) - (ALLOWANCE - 1) * REGROWTH_SECONDS)

    def take_turn(self, now: float) -> None:
        self._whole_at.write(now + self._used_seconds(now) + REGROWTH_SECONDS)

    def _used_seconds(self, now: float) -> float:
        used = (self._whole_at.read() or 0) - now
        # More than can ever be used means that the clock has been set back.
        return used if 0 < used <= (ALLOWANCE + 1) * REGROWTH_SECONDS else 0
