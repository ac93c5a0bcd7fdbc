"""What moderators do."""

import json
from collections.abc import Callable, Mapping
from dataclasses import asdict
from typing import Any, NamedTuple

from bot.casino import mod_log
from bot.casino.contests import duels, entry
from bot.casino.economy.gifts import member_wallet, read_credit
from bot.casino.economy.stakes import at_stake
from bot.casino.permissions import require_manager, require_moderator
from bot.casino.play import tables
from bot.casino.players.breaks import Length
from bot.casino.receipts import once
from bot.casino.transaction import Transaction
from bot.engine.chips import Chips
from bot.model import refusals
from bot.model.amounts import read_amount
from bot.model.request import Person, Request
from bot.model.settings import SETTINGS, Amount, ChannelLimits, Settings
from bot.store import calendars, ledger, memberships, meta, restrictions
from bot.store.ledger import Kind
from bot.store.log_posts import Event
from bot.store.wallets import Wallet

MAX_CHANNELS = 50
MAX_REASON = 120
_FOR_MANAGERS = {"moderator_role", "log_channel"}
"""Or a holder of the role could hand it on, or act unseen."""


class Change(NamedTuple):
    before: Settings
    after: Settings
    overdue_posts: int = 0
    log_chosen: bool = False
    """Whether a log channel was named, which makes overdue posts be tried again."""


class Adjustment(NamedTuple):
    member: Person
    amount: Chips
    """Negative for a take."""
    balance: Chips
    at_stake: Chips = 0
    """In a round or a contest, from where it may come back to them."""


def configure(
    tx: Transaction,
    request: Request,
    changes: Mapping[str, Any],
    reason: str | None = None,
    cannot_log: tuple[str, ...] = (),
) -> Change:
    """Change some settings or rules. `cannot_log` names the permissions that a new log channel lacks."""
    before = (require_manager if changes.keys() & _FOR_MANAGERS else require_moderator)(tx, request)

    def store() -> None:
        after = before.changed(changes)
        if any(isinstance(SETTINGS.get(name), Amount) for name in changes):
            after.check()
        if after.moderator_role == request.server:  # the @everyone role has the server's id
            raise refusals.EveryoneModerates
        if after.moderator_role and after.moderator_role == calendars.find(tx.db, request.server).role:
            raise refusals.UnfitRole(refusals.RoleFault.MODERATES)
        if cannot_log:
            raise refusals.CannotLog(cannot_log)
        store_settings(tx, request.server, changes)
        _log_settings(tx, request, before, tx.settings(request.server), reason)

    if changes:
        once(tx, request, store)  # a late repeat must not undo a newer change
    return Change(before, tx.settings(request.server), mod_log.overdue(tx, request), "log_channel" in changes)


def store_settings(tx: Transaction, server: int, changes: Mapping[str, Any]) -> None:
    stored = json.loads(meta.server_settings(tx.db, server))
    meta.save_server_settings(tx.db, server, json.dumps({**stored, **changes}))
    tx.changes_wording = True


def _log_settings(
    tx: Transaction, request: Request, before: Settings, after: Settings, reason: str | None
) -> None:
    """To the channel that was the log before, so that nobody moves or stops it unseen."""
    if not (log := before.log_channel or after.log_channel):
        return
    values = {name: (getattr(before, name), getattr(after, name)) for name in SETTINGS}
    if changed := {name: pair for name, pair in values.items() if pair[0] != pair[1]}:
        mod_log.record(tx, request, Event.SETTINGS, changed, reason, to=log)
    if before.rules != after.rules:
        rules = {"before": asdict(before.rules), "after": asdict(after.rules)}
        mod_log.record(tx, request, Event.RULES, rules, reason, to=log)
    if after.log_channel not in (0, log):
        mod_log.record(tx, request, Event.LOG_MOVED_HERE, {}, reason)


def set_channels(
    tx: Transaction,
    request: Request,
    add: int | None,
    remove: int | None,
    everywhere: bool,
    min_bet: Chips | None = None,
    max_bet: Chips | None = None,
    reason: str | None = None,
) -> Change:
    """The limits are those of the channel that is added, in place of any that it had."""
    before = require_moderator(tx, request)
    listed = () if everywhere else before.channels
    channels = [channel for channel in dict.fromkeys((*listed, add)) if channel and channel != remove]
    if len(channels) > MAX_CHANNELS:
        raise refusals.TooManyChannels(MAX_CHANNELS)
    limits = [each for each in before.channel_limits if each.channel in channels and each.channel != add]
    if min_bet or max_bet:
        if add is None or add == remove:
            raise refusals.LimitsNeedChannel
        if (least := min_bet or before.min_bet) > (most := max_bet or before.max_bet):
            raise refusals.LimitsCross(least, most)
        limits.append(ChannelLimits(add, min_bet, max_bet))
    closed = before.channels_deleted and not (channels or everywhere)
    changes = {"channels": channels, "channel_limits": sorted(limits), "channels_deleted": closed}

    def store() -> None:
        if (after := before.changed(changes)) != before:
            store_settings(tx, request.server, changes)
            there = after.at((add,))
            details = {
                "added": add if add in channels else None,
                "limits": (there.min_bet, there.max_bet) if min_bet or max_bet else None,
                "removed": [channel for channel in before.channels if channel not in channels],
                "everywhere": not channels,
            }
            mod_log.record(tx, request, Event.CHANNELS, details, reason)

    if add or remove or everywhere:
        once(tx, request, store)
    return Change(before, tx.settings(request.server))


def grant(
    tx: Transaction, request: Request, member: Person, typed: str, reason: str | None = None
) -> Adjustment:
    return _adjust(
        tx, request, member, reason, lambda wallet: read_credit(request, typed, wallet.balance, wallet)
    )


def take(
    tx: Transaction, request: Request, member: Person, typed: str, reason: str | None = None
) -> Adjustment:
    def debit(_: Wallet) -> Chips:
        tables.unseat_from_lobbies(tx, request.server, {member.user})
        wallet = member_wallet(tx, request, member)
        held = wallet.balance + entry.refundable(tx, request.server, member.user)
        if not 0 < (amount := read_amount(typed, held, held, request.writer)) <= held:
            raise refusals.TakesTooMuch(held)
        if amount > wallet.balance:
            entry.drop_out(tx, request.server, member.user)
        return -amount

    return _adjust(tx, request, member, reason, debit)


def _adjust(
    tx: Transaction,
    request: Request,
    member: Person,
    reason: str | None,
    amount_for: Callable[[Wallet], Chips],
) -> Adjustment:
    require_moderator(tx, request)
    wallet = member_wallet(tx, request, member)

    def move() -> Chips:
        amount = amount_for(wallet)
        memo = ledger.add_memo(tx.db, request.server, request.person.user, member.user, reason)
        kind, event = (Kind.GRANT, Event.GRANT) if amount > 0 else (Kind.TAKE, Event.TAKE)
        ledger.move(tx.db, member_wallet(tx, request, member), amount, kind, tx.now, memo=memo)
        balance = member_wallet(tx, request, member).balance
        mod_log.record_memo(tx, request, event, {"amount": abs(amount), "balance": balance}, memo)
        return amount

    amount, wallet = once(tx, request, move), member_wallet(tx, request, member)
    return Adjustment(member, amount, wallet.balance, at_stake(tx, request.server, wallet))


def bar(
    tx: Transaction,
    request: Request,
    member: Person,
    barred: bool,
    length: Length | None = None,
    reason: str | None = None,
) -> int | None:
    """Shut a member out or let them back, and return the bar's end if it has one.

    It takes the place of any earlier bar. Their own break is neither lifted nor disclosed.
    """
    require_moderator(tx, request)
    if member.bot:
        raise refusals.IsABot
    if length and not barred:
        raise refusals.LiftHasNoLength
    if member.user == request.person.user and restrictions.find(tx.db, request.server, member.user).barred_at(
        request.at
    ):
        raise refusals.OwnBar  # a shorter bar would lift it too
    until = int(request.at) + length.seconds if length else None

    def store() -> None:
        before = restrictions.find(tx.db, request.server, member.user)
        after = before._replace(barred=barred, barred_until=until)
        restrictions.save(tx.db, request.server, member.user, after)
        memberships.copy_bar(tx.db, request.server, member.user, after.bar_ends_at)
        if barred or before.barred_at(request.at):
            memo = ledger.add_memo(tx.db, request.server, request.person.user, member.user, reason)
            if barred:
                ledger.mark_bar(tx.db, memo)
            mod_log.record_memo(tx, request, Event.BAR if barred else Event.LIFT, {"until": until}, memo)
        if barred:
            if entry.may_put_out(tx, request, member.user):
                entry.drop_out(tx, request.server, member.user)
            duels.call_off(tx, request.server, request.actor, member.user)
            tables.unseat_from_lobbies(tx, request.server, {member.user})

    once(tx, request, store)
    return until
