"""A server's time zone, whose midnight turns its days, weeks and months."""

from datetime import datetime, time
from functools import cache
from typing import NamedTuple
from zoneinfo import ZoneInfo, available_timezones

from babel import Locale
from babel.core import get_global

from bot.model.amounts import folded
from bot.model.periods import date_of, day_of
from bot.model.refusals import UnknownZone

LABEL_MARK = " · "
"""In a suggestion, it follows the zone's name. Discord's client can send the whole label."""
_FIRST_SUGGESTIONS = """
    America/Los_Angeles America/Chicago America/New_York America/Mexico_City America/Sao_Paulo
    Europe/London Europe/Madrid Europe/Paris Europe/Berlin Europe/Istanbul Europe/Moscow
    Asia/Kolkata Asia/Tokyo Australia/Sydney UTC
"""
_MISLEADING = ("Etc/GMT+", "Etc/GMT-", "EST", "MST")
"""They are taken only by their whole names. `Etc/GMT+3` is behind UTC, and `EST` has no summer time."""


class Zone(NamedTuple):
    name: str = "UTC"
    odd_days: tuple[int, ...] = ()
    """Those that a change of zone may have cut short or skipped. They end no streak."""

    def day_at(self, moment: float) -> int:
        return day_of(datetime.fromtimestamp(moment, ZoneInfo(self.name)).date())

    def moment(self, day: int, minute: int = 0) -> int:
        """`minute` is by the wall clock. A skipped one comes an hour later, a repeated one first."""
        return int(datetime.combine(date_of(day), time(*divmod(minute, 60)), ZoneInfo(self.name)).timestamp())

    def changed_to(self, name: str, now: float) -> "Zone":
        moved = self._replace(name=name)
        odd = range(self.day_at(now), moved.day_at(now) + 1)
        return moved._replace(odd_days=tuple(sorted({*self.odd_days, *odd})))


def read_zone(typed: str, language: str) -> str:
    """A zone's name, or a city that only one zone is named after."""
    wanted = _spelling(typed.partition(LABEL_MARK)[0])
    whole = [name for name in _names() if wanted == _spelling(name)]
    found = whole or [name for name, spellings in _spellings(language).items() if wanted in spellings]
    aliases = get_global("zone_aliases")  # Istanbul is listed under both Asia and Europe
    if len({aliases.get(name, name) for name in found}) != 1:
        raise UnknownZone(typed)
    return found[-1]


def suggest_zones(typed: str, language: str) -> list[str]:
    """Those whose city starts with what was typed come first."""
    if not (wanted := _spelling(typed)):
        return _FIRST_SUGGESTIONS.split()
    zones = _spellings(language)
    found = [name for name, spellings in zones.items() if any(wanted in each for each in spellings)]
    return sorted(found, key=lambda name: not any(city.startswith(wanted) for city in zones[name][1:]))


@cache
def _spellings(language: str) -> dict[str, tuple[str, ...]]:
    """Each zone's name, its city, and its city in the language."""
    local = Locale.parse(language, sep="-").time_zones
    return {
        name: tuple(map(_spelling, (name, name.rpartition("/")[2], local.get(name, {}).get("city", name))))
        for name in _names()
        if not name.startswith(_MISLEADING)
    }


@cache
def _names() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})  # one is the host's own, and one is none


def _spelling(text: str) -> str:
    return folded(text.replace("_", " "))
