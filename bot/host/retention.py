"""What the automatic backups are called, and how long they stay. It is the same on disk and in a bucket."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime
from enum import StrEnum
from typing import NamedTuple

from bot.model.request import DAY

HOUR = 3600
HOURLY_KEPT = 6
STAMP = r"\d{8}-\d{6}"


class BackupKind(StrEnum):
    DAILY = "auto"
    """Or as often as `backup_hours` says."""
    HOURLY = "hourly"
    UNBALANCED = "unbalanced"
    """One that fails the audit. It is better than none, but never takes the place of a good one."""


class Backup(NamedTuple):
    made: float
    series: BackupKind
    stem: str
    """Of the database's name."""

    @property
    def name(self) -> str:
        return f"{self.stem}-{self.series}-{stamp(self.made)}.db.gz"

    @classmethod
    def named(cls, name: str) -> "Backup | None":
        if parts := re.fullmatch(rf"(.+)-(\w+)-({STAMP})\.db\.gz", name):
            with suppress(ValueError):
                return cls(time_of(parts[3]), BackupKind(parts[2]), parts[1])
        return None


class Schedule(NamedTuple):
    hours: int
    kept: int

    def outlived(self, backups: Iterable[Backup], newest: Backup) -> list[Backup]:
        """Those that may go, now that `newest` is safe. Age counts too, so that deleted data leaves."""
        others = sorted((each for each in backups if each != newest), reverse=True)
        if newest.series is BackupKind.UNBALANCED:
            return [each for each in others if each.series is BackupKind.UNBALANCED]
        longest, staying = self.kept * self.hours * HOUR, []
        for series, most, seconds in (
            (BackupKind.DAILY, self.kept, longest),
            (BackupKind.HOURLY, HOURLY_KEPT, min(DAY, longest)),
        ):
            young = [
                each for each in others if each.series is series and abs(newest.made - each.made) < seconds
            ]
            staying += young[: most - 1 if newest.series is series else most]
        return [each for each in others if each not in staying]


def stamp(now: float) -> str:
    return f"{datetime.fromtimestamp(now, UTC):%Y%m%d-%H%M%S}"


def time_of(stamped: str) -> float:
    return datetime.strptime(stamped, "%Y%m%d-%H%M%S").replace(tzinfo=UTC).timestamp()
