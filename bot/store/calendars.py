"""Each server's morning post and champion's role, and its series of tournaments."""

import json
from enum import StrEnum
from typing import NamedTuple

from bot.model.languages import SOURCE_LANGUAGE
from bot.model.zones import Zone
from bot.store.connection import Db
from bot.store.tournaments import Terms

MOST_UNPLAYED = 3


class Occasion(StrEnum):
    MORNING = "morning"
    CHOSEN = "chosen"
    """A moderator has just chosen the channel, so the post waits for no hour and needs no news."""


class ChannelFault(StrEnum):
    DELETED = "deleted"
    REFUSED = "refused"


class Calendar(NamedTuple):
    """The migration describes the fields, and those of a series."""

    server: int
    channel: int = 0
    language: str = SOURCE_LANGUAGE
    owed: Occasion | None = None
    done_day: int = 0
    posted_day: int = 0
    posted_in: int = 0
    fault: ChannelFault | None = None
    role: int = 0


class Series(NamedTuple):
    server: int
    channel: int
    language: str
    every: int
    day: int
    minute: int
    tournament: int | None
    unplayed: int
    terms: Terms

    @property
    def paused(self) -> bool:
        return self.unplayed >= MOST_UNPLAYED

    def start(self, zone: Zone, later: int = 0) -> int:
        """Of its next date, or of one that many dates later."""
        return zone.moment(self.day + later * self.every, self.minute)


def find(db: Db, server: int) -> Calendar:
    sql = f"SELECT {', '.join(Calendar._fields)} FROM calendars WHERE server = ?"
    found = Calendar._make(row) if (row := db.execute(sql, (server,)).fetchone()) else Calendar(server)
    return found._replace(
        owed=found.owed and Occasion(found.owed), fault=found.fault and ChannelFault(found.fault)
    )


def save(db: Db, calendar: Calendar) -> None:
    _put(db, "calendars", calendar._asdict())


def owing(db: Db) -> list[int]:
    """The servers whose post may be due."""
    return [server for (server,) in db.execute("SELECT server FROM calendars WHERE owed NOT NULL")]


def series_of(db: Db, server: int) -> Series | None:
    row = db.execute(f"SELECT {', '.join(Series._fields)} FROM series WHERE server = ?", (server,)).fetchone()
    return Series._make((*row[:-1], Terms(**json.loads(row[-1])))) if row else None


def save_series(db: Db, series: Series) -> None:
    _put(db, "series", series._asdict() | {"terms": json.dumps(series.terms._asdict())})


def remove_series(db: Db, server: int) -> None:
    db.execute("DELETE FROM series WHERE server = ?", (server,))


def _put(db: Db, table: str, row: dict[str, object]) -> None:
    blanks = ", ".join(f":{name}" for name in row)
    db.execute(f"INSERT OR REPLACE INTO {table} ({', '.join(row)}) VALUES ({blanks})", row)
