"""Reading a start such as `Friday 20:00`, `8pm` or `2027-03-19 20:00`, in English or another language."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import date, time
from functools import cache
from typing import NamedTuple

from babel.dates import get_day_names, get_month_names

from bot.model.amounts import folded
from bot.model.languages import SOURCE_LANGUAGE
from bot.model.periods import date_of, day_of
from bot.model.refusals import StartOutOfReach, UnclearStart
from bot.model.zones import Zone

FURTHEST_DAYS = 366
_TWELVE_HOURS = re.compile(r"(?<![\d:.])(1[0-2]|0?[1-9])(?::(\d\d))? ?([ap])\.?m\b\.?")
_TWENTY_FOUR_HOURS = re.compile(r"(?<![\d:.])(\d\d|0)(?::(\d\d)(?: ?uhr)?| ?(?:uhr|h|時)(\d\d)?分?)(?![\d:])")
_FILLERS = set(folded("at on of the um am a las el de le à às na no em в во saat").split())
_DAYS_AHEAD = {
    **dict.fromkeys(folded("today tonight heute hoy aujourd'hui hoje bugün сегодня 今日").split(), 0),
    **dict.fromkeys(folded("tomorrow morgen mañana demain amanhã yarın завтра 明日").split(), 1),
}
_SPOKEN_ENDINGS = {"-feira": "", "曜日": "曜", "а": "у"}
"""Of weekdays. The last is the Russian accusative."""


class Start(NamedTuple):
    day: int
    minute: int
    """By the wall clock."""


def read_start(typed: str, language: str, zone: Zone, now: float) -> Start:
    """A time alone, or with a weekday, is the next such time."""
    today = zone.day_at(now)
    try:
        minute, rest = _time_of_day(folded(typed))
        days = _days(rest, language, today)
    except ValueError:
        raise UnclearStart(typed, today + 7) from None
    for day in days:
        if today <= day <= today + FURTHEST_DAYS and zone.moment(day, minute) > now:
            return Start(day, minute)
    raise StartOutOfReach(zone.name, today + 7)


def _time_of_day(text: str) -> tuple[int, str]:
    """With the rest of the text. Neither `8` nor `8:30` is taken, as they could be morning or evening."""
    if found := _TWELVE_HOURS.search(text):
        clock = time(int(found[1]) % 12 + 12 * (found[3] == "p"), int(found[2] or 0))
    elif found := _TWENTY_FOUR_HOURS.search(text):
        clock = time(int(found[1]), int(found[2] or found[3] or 0))
    else:
        raise ValueError(text)
    return 60 * clock.hour + clock.minute, text.replace(found[0], " ", 1)


def _days(text: str, language: str, today: int) -> list[int]:
    """Those that the text may stand for, the earliest first."""
    words = [word for word in re.split(r"[\s,]+", text.replace("の", " ")) if word and word not in _FILLERS]
    if not (said := " ".join(words)):
        return [today, today + 1]
    if said in _DAYS_AHEAD:
        return [today + _DAYS_AHEAD[said]]
    if (weekday := _weekdays(language).get(said.rstrip("."))) is not None:
        first = today + (weekday - date_of(today).weekday()) % 7
        return [first, first + 7]
    (only,) = _dates(said, language, date_of(today))
    return [day_of(only)]


def _dates(text: str, language: str, today: date) -> set[date]:
    """`3/4` has two readings. With no year, a date is the nearest such date."""
    months = _numbered(get_month_names, language)
    year: str | None = None
    if found := re.fullmatch(r"(?:(\d{4})[-/年])?(\d\d?)[-/月](\d\d?)日?", text):
        year, month, day = found.groups()
        readings = [(month, day)] if year or "月" in text else [(month, day), (day, month)]
    elif found := re.fullmatch(r"(\d\d?)([./])(\d\d?)(?:\2(\d{4})?)?", text):
        day, mark, month, year = found.groups()
        readings = [(month, day)] if mark == "." else [(month, day), (day, month)]
    elif found := re.fullmatch(r"(\d\d?)(?:\.|st|nd|rd|th|er)? (\w+)\.?(?: (\d{4}))?", text):
        day, name, year = found.groups()
        readings = [(months.get(name, 0), day)]
    elif found := re.fullmatch(r"(\w+)\.? (\d\d?)(?:st|nd|rd|th)?(?: (\d{4}))?", text):
        name, day, year = found.groups()
        readings = [(months.get(name, 0), day)]
    else:
        readings = []
    years = [int(year)] if year else range(today.year - 1, today.year + 2)
    dates = set()
    for month, day in readings:
        with suppress(ValueError):
            dates.add(min((date(each, int(month), int(day)) for each in years), key=lambda d: abs(d - today)))
    return dates


@cache
def _weekdays(language: str) -> dict[str, int]:
    names = _numbered(get_day_names, language)
    return names | {
        name.removesuffix(written) + said: number
        for name, number in names.items()
        for written, said in _SPOKEN_ENDINGS.items()
        if name.endswith(written)
    }


@cache
def _numbered(get_names: Callable[..., Mapping[int, str]], language: str) -> dict[str, int]:
    """Babel's weekdays or months, long and short, in English and the language."""
    return {
        folded(name).rstrip("."): number
        for code in (SOURCE_LANGUAGE, language.replace("-", "_"))
        for width in ("abbreviated", "wide")
        for number, name in get_names(width, locale=code).items()
    }
