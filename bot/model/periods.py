"""The weeks and months that seasons are made of. Weeks are ISO weeks, which start on Monday."""

from datetime import date, timedelta
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

_EPOCH = date(1970, 1, 1)


class Period(StrEnum):
    WEEK = "week"
    MONTH = "month"
    ALL_TIME = "all"
    LAST_WEEK = "last_week"
    LAST_MONTH = "last_month"


class Season(NamedTuple):
    key: str
    """`2027-W03` or `2027-01`."""
    days: range

    @property
    def is_week(self) -> bool:
        return "W" in self.key


def date_of(day: int) -> date:
    """A day is a date, counted from the start of 1970."""
    return _EPOCH + timedelta(day)


def day_of(when: date) -> int:
    return (when - _EPOCH).days


@lru_cache(maxsize=8)  # every round asks
def seasons_on(day: int) -> tuple[Season, Season]:
    """The week and the month of a day."""
    today = date_of(day)
    year, week, weekday = today.isocalendar()
    first = today.replace(day=1)
    next_first = (first + timedelta(31)).replace(day=1)
    return (
        Season(f"{year}-W{week:02}", range(day + 1 - weekday, day + 8 - weekday)),
        Season(f"{today:%Y-%m}", range(day_of(first), day_of(next_first))),
    )


def season_on(period: Period, day: int) -> Season | None:
    """None for all time."""
    week, month = seasons_on(day)
    if period is Period.LAST_WEEK:
        return seasons_on(week.days.start - 1)[0]
    if period is Period.LAST_MONTH:
        return seasons_on(month.days.start - 1)[1]
    return {Period.WEEK: week, Period.MONTH: month}.get(period)


def season_named(key: str) -> Season:
    if "W" in key:
        return seasons_on(day_of(date.fromisoformat(f"{key}-1")))[0]
    return seasons_on(day_of(date.fromisoformat(f"{key}-01")))[1]
