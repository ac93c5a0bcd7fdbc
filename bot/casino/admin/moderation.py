"""What moderators do. Each use case checks the permission itself, whichever way it was reached."""

import json
from collections.abc import Mapping
from functools import partial
from typing import Any, NamedTuple

from bot.casino.economy.gifts import member_wallet, read_credit
from bot.casino.play import tables
from bot.casino.transaction import Transaction
from bot.engine.chips import Chips
from bot.model import refusals
from bot.model.amounts import read_amount
from bot.model.pages import Page, read_page
from bot.model.request import Person, Request
from bot.model.settings import Settings
from bot.store import ledger, meta, restrictions, wallets
from bot.store.ledger import Entry, Kind
from bot.store.wallets import Wallet

LEDGER_PAGE = 8
MAX_CHANNELS = 50
MAX_REASON = 120


class Change(NamedTuple):
    before: Settings
    after: Settings


class Adjustment(NamedTuple):
    member: Person
    amount: Chips
    """Negative for a take."""
    balance: Chips


class Statement(NamedTuple):
    user: int
    wallet: Wallet | None
    page: Page[Entry]


def require_moderator(tx: Transaction, request: Request) -> Settings:
    settings = tx.settings(request.server)
    if not (request.manager or settings.moderator_role in request.roles):
        raise refusals.NotModerator
    return settings


def require_manager(tx: Transaction, request: Request) -> Settings:
    settings = require_moderator(tx, request)
    if not request.manager:
        raise refusals.NotManager
    return settings


def configure(tx: Transaction, request: Request, changes: Mapping[str, Any]) -> Change:
    """Change some settings or rules. Open rounds keep the rules that they have."""
    before = (require_manager if "moderator_role" in changes else require_moderator)(tx, request)
    # A late repeat must not undo a newer change.
    if not changes or meta.receipt(tx.db, request.interaction) is not None:
        return Change(before, before)
    after = before.changed(changes)
    if changes.keys() & {"min_bet", "max_bet", "starting_chips", "daily_chips"}:
        after.check()
    if after.moderator_role == request.server:  # the @everyone role has the server's id
        raise refusals.EveryoneModerates
    stored = json.loads(meta.server_settings(tx.db, request.server))
    meta.save_server_settings(tx.db, request.server, json.dumps({**stored, **changes}))
    meta.add_receipt(tx.db, request.interaction, 0, tx.now)
    return Change(before, tx.settings(request.server))


def set_channels(
    tx: Transaction, request: Request, add: int | None, remove: int | None, everywhere: bool
) -> Change:
    listed = () if everywhere else require_moderator(tx, request).channels
    channels = [channel for channel in dict.fromkeys((*listed, add)) if channel not in (None, remove)]
    if len(channels) > MAX_CHANNELS:
        raise refusals.TooManyChannels(MAX_CHANNELS)
    return configure(tx, request, {"channels": channels} if add or remove or everywhere else {})


def grant(
    tx: Transaction, request: Request, member: Person, typed: str, reason: str | None = None
) -> Adjustment:
    require_moderator(tx, request)
    wallet = member_wallet(tx, request, member)
    if (amount := meta.receipt(tx.db, request.interaction)) is None:
        amount = read_credit(typed, wallet.balance, wallet)
        wallet = _adjust(tx, request, wallet, amount, reason)
    return Adjustment(member, amount, wallet.balance)


def take(
    tx: Transaction, request: Request, member: Person, typed: str, reason: str | None = None
) -> Adjustment:
    require_moderator(tx, request)
    wallet = member_wallet(tx, request, member)
    if (amount := meta.receipt(tx.db, request.interaction)) is None:
        tables.unseat_from_lobbies(tx, request.server, {member.user})
        wallet = member_wallet(tx, request, member)
        amount = -read_amount(typed, wallet.balance, wallet.balance)
        if not 0 < -amount <= wallet.balance:
            raise refusals.TakesTooMuch(wallet.balance)
        wallet = _adjust(tx, request, wallet, amount, reason)
    return Adjustment(member, amount, wallet.balance)


def _adjust(tx: Transaction, request: Request, wallet: Wallet, amount: Chips, reason: str | None) -> Wallet:
    meta.add_receipt(tx.db, request.interaction, amount, tx.now)
    memo = ledger.add_memo(tx.db, request.server, request.person.user, wallet.user, reason)
    return ledger.move(tx.db, wallet, amount, Kind.GRANT if amount > 0 else Kind.TAKE, tx.now, memo=memo)


def bar(tx: Transaction, request: Request, member: Person, barred: bool) -> None:
    """Shut a member out or let them back. Their own break is neither lifted nor disclosed."""
    require_moderator(tx, request)
    if member.bot:
        raise refusals.IsABot
    if meta.receipt(tx.db, request.interaction) is not None:
        return
    restriction = restrictions.find(tx.db, request.server, member.user)
    restrictions.save(tx.db, request.server, member.user, restriction._replace(barred=barred))
    meta.add_receipt(tx.db, request.interaction, 0, tx.now)
    if barred:
        tables.unseat_from_lobbies(tx, request.server, {member.user})


def statement(tx: Transaction, request: Request, user: int, number: int = 0) -> Statement:
    require_moderator(tx, request)
    page: Page[Entry] = Page([], 0, False)
    if wallet := wallets.find(tx.db, request.server, user):
        page = read_page(partial(ledger.entries, tx.db, wallet.id), number, LEDGER_PAGE)
    return Statement(user, wallet, page)
