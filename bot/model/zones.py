"""A server's time zone, whose midnight turns its days, weeks and months."""

from datetime import datetime, time
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.model.periods import date_of, day_of


class Zone(NamedTuple):
    name: str = "UTC"
    odd_days: tuple[int, ...] = ()
    """In order, those that a change of zone has stretched, cut short or skipped. They end no streak."""

    def day_at(self, moment: float) -> int:
        """A change of zone never brings a date back, as its chips are paid and its week may be over."""
        day = day_of(datetime.fromtimestamp(moment, ZoneInfo(self.name)).date())
        return max(day, self.odd_days[-1]) if self.odd_days else day

    def moment(self, day: int, minute: int = 0) -> int:
        """`minute` is by the wall clock. A skipped one comes an hour later, a repeated one first."""
        return int(datetime.combine(date_of(day), time(*divmod(minute, 60)), ZoneInfo(self.name)).timestamp())

    def changed_to(self, name: str, now: float) -> "Zone":
        moved = self._replace(name=name)
        odd = range(self.day_at(now), moved.day_at(now) + 1)
        return moved._replace(odd_days=tuple(sorted({*self.odd_days, *odd})))
