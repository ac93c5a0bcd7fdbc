"""What moderators do with the calendar: its time zone, its morning post and the champion's role."""

from typing import NamedTuple

from bot.casino import mod_log
from bot.casino.admin.moderation import store_settings
from bot.casino.contests import crowning, series
from bot.casino.contests.series import Coming
from bot.casino.permissions import require_moderator
from bot.casino.players import mornings
from bot.casino.receipts import once
from bot.casino.transaction import Transaction
from bot.model.refusals import Refusal, RoleFault, UnfitRole
from bot.model.request import Request
from bot.model.zones import read_zone
from bot.store import calendars, crowns, timers
from bot.store.calendars import Calendar, Series
from bot.store.crowns import Crown
from bot.store.log_posts import Event
from bot.store.timers import Work

DATES_SHOWN = 3


class Choices(NamedTuple):
    """None leaves one as it is, and 0 clears it."""

    zone: str | None = None
    channel: int | None = None
    role: int | None = None


class Overview(NamedTuple):
    zone: str
    calendar: Calendar
    next_post: int
    failed: list[Crown]
    series: Series | None
    coming: list[Coming]


def choose(
    tx: Transaction,
    request: Request,
    chosen: Choices,
    reason: str | None = None,
    objection: Refusal | None = None,
) -> Overview:
    """`objection` is what Discord's own settings have against the channel or the role."""
    settings, server = require_moderator(tx, request), request.server

    def store() -> None:
        if objection:
            raise objection
        if chosen.role and chosen.role == settings.moderator_role:
            raise UnfitRole(RoleFault.MODERATES)
        before = _in_force(tx, server)
        if chosen.zone is not None:
            _set_zone(tx, request, read_zone(chosen.zone, request.language))
        if chosen.channel is not None:
            mornings.move_to(tx, server, chosen.channel, request.language)
        if chosen.role is not None:
            calendars.save(tx.db, calendars.find(tx.db, server)._replace(role=chosen.role))
            (crowning.try_again if chosen.role == before.role else crowning.pass_on)(tx, server)
        pairs = zip(Choices._fields, before, _in_force(tx, server), strict=True)
        if changed := {name: (old, new) for name, old, new in pairs if old != new}:
            mod_log.record(tx, request, Event.CALENDAR, changed, reason)

    if chosen != Choices():
        once(tx, request, store)
    return overview(tx, request)


def overview(tx: Transaction, request: Request) -> Overview:
    settings, server = require_moderator(tx, request), request.server
    calendar = calendars.find(tx.db, server)
    return Overview(
        settings.zone.name,
        calendar,
        mornings.next_at(tx, calendar),
        [crown for crown in crowns.of_server(tx.db, server) if crown.fault],
        calendars.series_of(tx.db, server),
        series.coming(tx, server, DATES_SHOWN),
    )


def _in_force(tx: Transaction, server: int) -> Choices:
    calendar = calendars.find(tx.db, server)
    return Choices(tx.zone(server).name, calendar.channel, calendar.role)


def _set_zone(tx: Transaction, request: Request, name: str) -> None:
    if name != (zone := tx.zone(request.server)).name:
        store_settings(tx, request.server, {"zone": zone.changed_to(name, request.at)})
        for work in (Work.MORNING, Work.SERIES):  # each then finds its new time
            timers.hasten(tx.db, work, request.server, tx.now)
