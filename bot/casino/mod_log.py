"""The moderators' log. A post is stored with its change and sent afterwards, so it holds none up."""

from collections.abc import Mapping
from typing import NamedTuple

from bot.casino.transaction import Subject, Transaction
from bot.model.request import DAY, Request
from bot.model.settings import Settings
from bot.store import bulk, ledger, log_posts, wallets
from bot.store.log_posts import Event, LogChannel, LogPost
from bot.store.wallets import Scope

KEPT_DAYS = 7
"""How long a post waits for a channel that will not take it."""
_OVERDUE_SECONDS = 30


class NextPost(NamedTuple):
    post: LogPost
    names: dict[int, str | None]
    """Of the people in it, as far as their wallets tell."""
    settings: Settings
    winners: list[int | None]
    """Of a prize. Its post stores their wallets, which name nobody who has deleted their data."""


def record(
    tx: Transaction,
    request: Request,
    event: Event,
    details: Mapping[str, object],
    reason: str | None = None,
    *,
    to: int | None = None,
) -> None:
    """Queue a post, if the server has a log. `details` is never erased, so it must name nobody."""
    if channel := to or tx.settings(request.server).log_channel:
        memo = ledger.add_memo(tx.db, request.server, request.actor, reason=reason)
        queue(tx, LogChannel(request.server, channel), memo, event, details, request.at)


def record_memo(
    tx: Transaction, request: Request, event: Event, details: Mapping[str, object], memo: int
) -> None:
    """As `record`, for a change whose people and reason are already stored."""
    if channel := tx.settings(request.server).log_channel:
        queue(tx, LogChannel(request.server, channel), memo, event, details, request.at)


def notify(tx: Transaction, server: int, event: Event, details: Mapping[str, object]) -> None:
    """As `record`, for what no moderator did."""
    if channel := tx.settings(server).log_channel:
        queue(tx, LogChannel(server, channel), ledger.add_memo(tx.db, server, None), event, details, tx.now)


def queue(
    tx: Transaction, log: LogChannel, memo: int, event: Event, details: Mapping[str, object], at: float
) -> None:
    log_posts.add(tx.db, log.channel, memo, event, details, at)
    tx.show(Subject.LOG, log.server)


def record_replacement(
    tx: Transaction, request: Request, event: Event, targets: str, memo: int, undo: int | None
) -> None:
    """Of balances that have been set. `undo` is the number by which that can be undone."""
    if tx.settings(request.server).log_channel:
        now = bulk.present(tx.db, request.server, targets)
        before = now.total - bulk.moved_by(tx.db, memo)
        details = {"wallets": now.wallets, "total": now.total, "before": before, "undo": undo}
        record_memo(tx, request, event if request.actor else Event.HOST_IMPORT, details, memo)


def overdue(tx: Transaction, request: Request) -> int:
    """How many posts should have been sent by now."""
    return log_posts.count(tx.db, request.server, request.at - _OVERDUE_SECONDS)


def next_post(tx: Transaction, server: int) -> NextPost | None:
    if (post := log_posts.oldest(tx.db, server)) is None:
        return None
    held = {user: wallets.find(tx.db, Scope(server), user) for user in (post.actor, post.subject) if user}
    names = {user: wallet.name if wallet else None for user, wallet in held.items()}
    winners = [wallets.by_id(tx.db, wallet).user for wallet in post.details.get("winners", ())]
    return NextPost(post, names, tx.settings(server), winners)


def sent(tx: Transaction, server: int, post: LogPost) -> None:
    log_posts.remove(tx.db, post)
    tx.show(Subject.LOG, server)  # for the next one


def refused(tx: Transaction, log: LogChannel) -> int:
    """A former log channel's posts go to the present one. Returns how many were too old to keep."""
    dropped = log_posts.discard(tx.db, log, tx.now - KEPT_DAYS * DAY)
    if (present := tx.settings(log.server).log_channel) not in (0, log.channel):
        log_posts.redirect(tx.db, log, present)
    return dropped
