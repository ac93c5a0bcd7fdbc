"""Opening a tournament's board, for a moderator or for a series."""

from math import ceil

from bot.casino.contests import calls
from bot.casino.transaction import Subject, Transaction
from bot.engine.chips import CHIP
from bot.model import refusals
from bot.model.request import Request
from bot.store import timers, tournaments, wallets
from bot.store.rounds import ID_GAP_BYTES
from bot.store.timers import Work
from bot.store.tournaments import Terms, Tournament

USUAL_TERMS = Terms(starts_in=10, minutes=15, hands=10, final_hands=5, buy_in=100 * CHIP, prize=0)
LEAST_NOTICE_SECONDS = 60
"""Of a start that the bot has been late for."""
LATEST_SECONDS = 30 * 60
"""How late a tournament may still start. After that its entrants have stopped waiting."""


def require_venue(tx: Transaction, request: Request, cannot_post: refusals.Refusal | None) -> None:
    if not request.may_play_here(settings := tx.settings(request.server)):
        raise refusals.WrongChannel(settings.channels)
    if cannot_post:
        raise cannot_post


def open_board(
    tx: Transaction, server: int, channel: int, terms: Terms, language: str, start: float | None = None
) -> Tournament:
    """A `start` takes the place of the terms' `starts_in`."""
    if start is None:
        start = tx.now + terms.starts_in * 60
    else:
        terms = terms._replace(starts_in=max(ceil((start - tx.now) / 60), 1))
    gap, rules = tx.house.entropy(ID_GAP_BYTES), tx.settings(server).rules
    made = tournaments.add(tx.db, gap, server, channel, rules, terms, language, tx.now)
    timers.put(tx.db, Work.STAGE, made.id, start)
    calls.plan_reminder(tx, made, start)
    tx.show(Subject.BOARD, made.id)
    return tournaments.save(tx.db, made._replace(pool=wallets.create(tx.db, made.scope, None).id))
