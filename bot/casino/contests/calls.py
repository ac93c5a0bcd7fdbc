"""Mentioning a tournament's players when their stage begins, in as many posts as that takes."""

from typing import NamedTuple

from bot.casino.transaction import Subject, Transaction
from bot.store import tournaments
from bot.store.tournaments import Entrant, Tournament

AT_ONCE = 70
"""A mention takes up to 23 of a message's 2,000 characters."""


class Summons(NamedTuple):
    tournament: Tournament
    entrants: list[Entrant]


def call(tx: Transaction, tournament: Tournament) -> Tournament:
    tx.show(Subject.CALL, tournament.id)
    return tournaments.save(tx.db, tournament._replace(called=0))


def next_summons(tx: Transaction, number: int) -> Summons | None:
    tournament = tournaments.by_id(tx.db, number)
    entrants = [] if tournament.called is None else tournaments.to_call(tx.db, tournament, AT_ONCE)
    return Summons(tournament, entrants) if entrants else None


def sent(tx: Transaction, summons: Summons) -> None:
    """After the last post the call is over, so that nobody who enters later is mentioned."""
    then, now = summons.tournament, tournaments.by_id(tx.db, summons.tournament.id)
    if (now.stage, now.called) == (then.stage, then.called):
        called = summons.entrants[-1].id if len(summons.entrants) == AT_ONCE else None
        tournaments.save(tx.db, now._replace(called=called))
        tx.show(Subject.CALL, now.id)
