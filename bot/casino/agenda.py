"""Doing the work that is due. Each piece is done and crossed off in one transaction."""

from collections.abc import Callable

from bot.casino.contests import calls, challenges, crowning, endings, final, heats, series, stages
from bot.casino.game import row_of
from bot.casino.play import clocks, sittings
from bot.casino.players import mornings
from bot.casino.transaction import Subject, Transaction
from bot.model.request import DAY
from bot.store import ledger, log_posts, meta, replacements, restrictions, timers
from bot.store.rounds import RoundKind
from bot.store.timers import Timer, Work


def _end_turn(tx: Transaction, round_id: int) -> None:
    by_kind = {RoundKind.FINAL: final.expire, RoundKind.TABLE: sittings.expire}
    by_kind.get(row_of(tx, round_id).kind, clocks.expire)(tx, round_id)


_DOERS: dict[Work, Callable[[Transaction, int], None]] = {
    Work.TURN: _end_turn,
    Work.STAGE: stages.expire,
    Work.HEATS: heats.note_time_left,
    Work.HEATS_DONE: stages.end_heats_early,
    Work.FINAL: final.go_on,
    Work.PRIZES: endings.pay,
    Work.CHALLENGE: challenges.expire,
    Work.REMINDER: calls.remind,
    Work.SERIES: series.go_on,
    Work.MORNING: mornings.wake,
}
LONG_WORK = {Work.STAGE, Work.HEATS_DONE, Work.PRIZES}
"""It can touch every entrant of a tournament."""


def due(tx: Transaction) -> list[Timer]:
    return timers.due(tx.db, tx.now)


def do(tx: Transaction, timer: Timer) -> None:
    _DOERS[timer.work](tx, timer.subject)


def reopen(tx: Transaction) -> None:
    """At the start, and after any other time when nobody could press: give time back, and catch up."""
    clocks.reopen(tx)
    stages.reopen(tx)
    challenges.reopen(tx)
    mornings.reopen(tx)
    crowning.reopen(tx)
    for server in log_posts.servers(tx.db):
        tx.show(Subject.LOG, server)


def sweep(tx: Transaction) -> None:
    """Forget what has served its purpose."""
    # Receipts carry Discord's time. By the host's alone, a clock set ahead would end breaks early.
    now = min(tx.now, meta.last_receipt_at(tx.db))
    meta.forget_receipts(tx.db, now - DAY)
    ledger.forget_reasons(tx.db, now - DAY)
    replacements.forget(tx.db, now - replacements.KEPT_DAYS * DAY)
    restrictions.forget_lapsed(tx.db, now)
