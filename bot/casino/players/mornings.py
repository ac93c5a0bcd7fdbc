"""When a server gets its morning post. What it tells is in `news.py`."""

from bot.casino.transaction import Subject, Transaction
from bot.model.request import DAY
from bot.store import calendars, highlights, timers
from bot.store.calendars import Calendar, ChannelFault, Occasion
from bot.store.timers import Work

MINUTE = 9 * 60


def _today(tx: Transaction, calendar: Calendar) -> int:
    """A move west can bring back two dates, whose mornings must not come twice."""
    today = tx.zone(calendar.server).day_at(tx.now)
    return calendar.done_day if today < calendar.done_day <= today + 2 else today


def next_at(tx: Transaction, calendar: Calendar) -> int:
    """A channel that has just been chosen gets today's post at once."""
    zone, today = tx.zone(calendar.server), _today(tx, calendar)
    is_done = calendar.done_day == today or calendar.owed is Occasion.CHOSEN
    is_past = is_done or zone.moment(today, MINUTE) <= tx.now
    return zone.moment(today + is_past, MINUTE)


def move_to(tx: Transaction, server: int, channel: int, language: str) -> None:
    """Post there at once, unless today's post is there already. Channel 0 stops the posts."""
    calendar = calendars.find(tx.db, server)
    today = _today(tx, calendar)
    owed = (
        Occasion.CHOSEN if channel and (calendar.posted_day, calendar.posted_in) != (today, channel) else None
    )
    calendar = calendar._replace(channel=channel, language=language, owed=owed, fault=None)
    calendars.save(tx.db, calendar._replace(posted_day=calendar.posted_day or today - 1))
    timers.put(tx.db, Work.MORNING, server, next_at(tx, calendar) if channel else None)
    tx.show(Subject.MORNING, server)


def wake(tx: Transaction, server: int) -> None:
    """Thousands of servers can wake at once, so all the reading is left to the sender."""
    if timers.take(tx.db, Work.MORNING, server, tx.now):
        calendar = calendars.find(tx.db, server)
        calendars.save(tx.db, calendar._replace(owed=calendar.owed or Occasion.MORNING))
        timers.put(tx.db, Work.MORNING, server, next_at(tx, calendar))
        tx.show(Subject.MORNING, server)


def reopen(tx: Transaction) -> None:
    for server in timers.set_after(tx.db, Work.MORNING, tx.now + 3 * DAY):  # by a clock that was wrong
        timers.put(tx.db, Work.MORNING, server, tx.now)
    for server in calendars.owing(tx.db):
        tx.show(Subject.MORNING, server)


def due(tx: Transaction, server: int) -> tuple[Calendar, int, bool] | None:
    """The calendar, today, and whether to post. However many mornings were missed, only today's is due."""
    calendar, zone = calendars.find(tx.db, server), tx.zone(server)
    today = _today(tx, calendar)
    if calendar.owed is Occasion.CHOSEN:
        return calendar, today, True
    if calendar.owed is None or calendar.done_day == today or tx.now < zone.moment(today, MINUTE):
        return None
    return calendar, today, _anyone_played(tx, server, range(min(calendar.done_day, today - 1), today))


def done(tx: Transaction, drawn: Calendar, day: int, posted: bool, fault: ChannelFault | None = None) -> None:
    """A refused post waits for the next morning, as refusals count toward a ban of the host."""
    calendar = calendars.find(tx.db, drawn.server)
    if posted:
        calendar = calendar._replace(posted_day=day, posted_in=drawn.channel, fault=None)
    # A moderator may have chosen a channel meanwhile, which is then still owed its post.
    if calendar.channel == drawn.channel and (posted or calendar.owed is drawn.owed):
        calendar = calendar._replace(owed=None, done_day=day, fault=fault or calendar.fault)
    calendars.save(tx.db, calendar)


def _anyone_played(tx: Transaction, server: int, days: range) -> bool:
    """The days are those since the last morning, which is only yesterday unless the bot was away."""
    zone = tx.zone(server)
    return (
        bool(highlights.solvers(tx.db, server, days, tx.now))
        or any(highlights.any_round(tx.db, server, day) for day in days)
        or highlights.any_contest(tx.db, server, zone.moment(days.start), zone.moment(days.stop))
    )
