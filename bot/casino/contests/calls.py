"""Mentioning a tournament's players when their stage begins, in as many posts as that takes."""

from math import inf
from typing import NamedTuple

from bot.casino.play.stacks import stage_ends_at
from bot.casino.transaction import Subject, Transaction
from bot.store import timers, tournaments
from bot.store.timers import Work
from bot.store.tournaments import Entrant, Tournament

AT_ONCE = 70
"""A mention takes up to 23 of a message's 2,000 characters."""
REMINDER_SECONDS, LONG_NOTICE_MINUTES = 5 * 60, 60


class Summons(NamedTuple):
    tournament: Tournament
    entrants: list[Entrant]
    stage_ends_at: float


def call(tx: Transaction, tournament: Tournament) -> Tournament:
    tx.show(Subject.CALL, tournament.id)
    return tournaments.save(tx.db, tournament._replace(called=0))


def plan_reminder(tx: Transaction, tournament: Tournament, start: float) -> None:
    """Those who entered long before need a few minutes to come back."""
    if tournament.terms.starts_in > LONG_NOTICE_MINUTES:
        timers.put(tx.db, Work.REMINDER, tournament.id, start - REMINDER_SECONDS)


def remind(tx: Transaction, number: int) -> None:
    if timers.take(tx.db, Work.REMINDER, number, tx.now):
        call(tx, tournaments.by_id(tx.db, number))


def call_to_heats(tx: Transaction, tournament: Tournament) -> Tournament:
    """Unless a reminder has been their one call."""
    reminder_waits = timers.take(tx.db, Work.REMINDER, tournament.id, inf)
    reached_nobody = tournament.called == 0
    if reminder_waits or reached_nobody or tournament.terms.starts_in <= LONG_NOTICE_MINUTES:
        return call(tx, tournament)
    return tournaments.save(tx.db, tournament)


def next_summons(tx: Transaction, number: int) -> Summons | None:
    tournament = tournaments.by_id(tx.db, number)
    entrants = [] if tournament.called is None else tournaments.to_call(tx.db, tournament, AT_ONCE)
    return Summons(tournament, entrants, stage_ends_at(tx, tournament)) if entrants else None


def sent(tx: Transaction, summons: Summons) -> None:
    """After the last post the call is over, so that nobody who enters later is mentioned."""
    then, now = summons.tournament, tournaments.by_id(tx.db, summons.tournament.id)
    if (now.stage, now.called) == (then.stage, then.called):
        called = summons.entrants[-1].id if len(summons.entrants) == AT_ONCE else None
        tournaments.save(tx.db, now._replace(called=called))
        tx.show(Subject.CALL, now.id)
