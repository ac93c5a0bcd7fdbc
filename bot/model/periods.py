"""The weeks and months that seasons are made of: in UTC, with ISO weeks, which start on Monday."""

from datetime import UTC, date, datetime, timedelta
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from bot.model.request import DAY

_EPOCH = date(1970, 1, 1)


class Period(StrEnum):
    WEEK = "week"
    MONTH = "month"
    ALL_TIME = "all"


class Season(NamedTuple):
    key: str
    """`2027-W03` or `2027-01`."""
    ends_at: int


def seasons_at(at: float) -> tuple[Season, Season]:
    """The week and the month of a moment."""
    return _seasons_on(int(at // DAY))


def season_at(period: Period, at: float) -> Season | None:
    """None for all time."""
    week, month = seasons_at(at)
    return {Period.WEEK: week, Period.MONTH: month}.get(period)


def month_named(key: str) -> Season:
    return seasons_at(datetime.strptime(key, "%Y-%m").replace(tzinfo=UTC).timestamp())[1]


@lru_cache(maxsize=8)  # every round asks
def _seasons_on(day: int) -> tuple[Season, Season]:
    today = _EPOCH + timedelta(day)
    year, week, weekday = today.isocalendar()
    next_month = (today.replace(day=1) + timedelta(31)).replace(day=1)
    return (
        Season(f"{year}-W{week:02}", (day + 8 - weekday) * DAY),
        Season(f"{today:%Y-%m}", (next_month - _EPOCH).days * DAY),
    )
