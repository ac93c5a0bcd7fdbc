"""A tournament that repeats, at the same time by the server's wall clock."""

from enum import StrEnum
from typing import NamedTuple

from bot.casino import mod_log
from bot.casino.contests import opening
from bot.casino.permissions import require_moderator
from bot.casino.receipts import once
from bot.casino.transaction import Transaction
from bot.model import refusals
from bot.model.request import DAY, Request
from bot.model.start_times import read_start
from bot.store import calendars, timers, tournaments
from bot.store.calendars import Series
from bot.store.log_posts import Event
from bot.store.timers import Work
from bot.store.tournaments import Stage, Tournament


class Repeat(StrEnum):
    DAILY = "daily"
    WEEKLY = "weekly"


class Begun(NamedTuple):
    every: int
    start: int
    zone: str
    waits: bool
    """Whether another tournament is open, which its board may have to wait for."""
    replaced: bool


class Coming(NamedTuple):
    start: float
    channel: int
    board: int | None = None
    """Its message, once that is up."""


def begin(
    tx: Transaction,
    request: Request,
    chosen: dict[str, int],
    at: str,
    repeat: Repeat,
    reason: str | None = None,
    cannot_post: refusals.Refusal | None = None,
) -> Begun:
    """It takes the place of any series that the server had."""
    settings, server = require_moderator(tx, request), request.server
    opening.require_venue(tx, request, cannot_post)
    day, minute = read_start(at, request.language, settings.zone, request.at)
    every, terms = 1 if repeat is Repeat.DAILY else 7, opening.USUAL_TERMS._replace(**chosen)
    series = Series(server, request.channel, request.language, every, day, minute, None, 0, terms)
    waits, replaced = tournaments.open_in(tx.db, server), calendars.series_of(tx.db, server)

    def store() -> None:
        _log(tx, request, series, reason)
        _plan(tx, series)

    once(tx, request, store)
    return Begun(every, series.start(settings.zone), settings.zone.name, bool(waits), bool(replaced))


def stop(tx: Transaction, request: Request) -> None:
    """A board that is already open stays, as people may have entered."""
    require_moderator(tx, request)

    def remove() -> None:
        if calendars.series_of(tx.db, request.server):
            calendars.remove_series(tx.db, request.server)
            timers.put(tx.db, Work.SERIES, request.server, None)
            mod_log.record(tx, request, Event.SERIES_STOPPED, {})

    once(tx, request, remove)


def resume(tx: Transaction, request: Request) -> None:
    require_moderator(tx, request)
    if (series := calendars.series_of(tx.db, request.server)) and series.paused:
        series = _after(tx, series._replace(tournament=None, unplayed=0), tx.now)
        _log(tx, request, series, None)
        _plan(tx, series)


def go_on(tx: Transaction, server: int) -> None:
    if timers.take(tx.db, Work.SERIES, server, tx.now) and (series := calendars.series_of(tx.db, server)):
        _plan(tx, series)


def note_end(tx: Transaction, ended: Tournament) -> None:
    """Of any tournament, as the series' next board may be waiting for it."""
    timers.hasten(tx.db, Work.SERIES, ended.server, tx.now)
    series = calendars.series_of(tx.db, ended.server)
    if series is None or series.tournament != ended.id:
        return
    if any(each.hands for each in tournaments.entrants(tx.db, ended.id)):
        series = series._replace(unplayed=0)
    elif not (ended.missed or ended.memo):  # neither an absence nor a moderator's press shows lost interest
        series = series._replace(unplayed=series.unplayed + 1)
    calendars.save_series(tx.db, series)
    if series.paused:
        timers.put(tx.db, Work.SERIES, series.server, None)
        mod_log.notify(tx, series.server, Event.SERIES_PAUSED, {})


def coming(tx: Transaction, server: int, most: int) -> list[Coming]:
    """The server's next tournaments, in a series or not."""
    found = []
    if (opened := tournaments.open_in(tx.db, server)) and opened.stage is Stage.ENTRY:
        found.append(Coming(timers.when(tx.db, Work.STAGE, opened.id) or 0, opened.channel, opened.message))
    if (series := calendars.series_of(tx.db, server)) and not series.paused:
        # A date is skipped if the open one will not have started by then.
        series = _after(tx, series, found[0].start if found else tx.now)
        found += [Coming(series.start(tx.zone(server), later), series.channel) for later in range(most)]
    return found[:most]


def _plan(tx: Transaction, series: Series) -> None:
    """Pass over what is too late, open the board if it is due, and set the time to look again."""
    server, settings = series.server, tx.settings(series.server)
    zone, busy = settings.zone, tournaments.open_in(tx.db, server) is not None
    too_late = tx.now if busy else tx.now - opening.LATEST_SECONDS
    if series.start(zone) <= too_late:
        mod_log.notify(tx, server, Event.SKIPPED if busy else Event.MISSED, {"start": series.start(zone)})
        series = _after(tx, series, too_late)
    if not busy and tx.now >= series.start(zone) - DAY:
        start = max(series.start(zone), tx.now + opening.LEAST_NOTICE_SECONDS)
        language = settings.language or series.language
        made = opening.open_board(tx, server, series.channel, series.terms, language, start)
        series = series._replace(day=series.day + series.every, tournament=made.id)
    calendars.save_series(tx.db, series)
    board_due = series.start(zone) - DAY
    timers.put(tx.db, Work.SERIES, server, board_due if tx.now < board_due else series.start(zone))


def _after(tx: Transaction, series: Series, moment: float) -> Series:
    """Moved on to its first date after that moment."""
    zone = tx.zone(series.server)
    while series.start(zone) <= moment:
        series = series._replace(day=series.day + series.every)
    return series


def _log(tx: Transaction, request: Request, series: Series, reason: str | None) -> None:
    details = {
        "channel": series.channel,
        "buy_in": series.terms.buy_in,
        "prize": series.terms.prize,
        "every": series.every,
        "start": series.start(tx.zone(series.server)),
    }
    mod_log.record(tx, request, Event.SERIES, details, reason)
