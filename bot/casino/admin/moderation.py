"""What moderators do. Each use case checks the permission itself, whichever way it was reached."""

import json
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple

from bot.casino.contests import entry
from bot.casino.economy.gifts import member_wallet, read_credit
from bot.casino.play import tables
from bot.casino.receipts import once
from bot.casino.transaction import Transaction
from bot.engine.chips import Chips
from bot.model import refusals
from bot.model.amounts import read_amount
from bot.model.pages import Page, read_page
from bot.model.request import Person, Request
from bot.model.settings import SETTINGS, Amount, Settings
from bot.store import ledger, meta, restrictions, wallets
from bot.store.ledger import Entry, Kind
from bot.store.wallets import Scope, Wallet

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

    def store() -> None:
        after = before.changed(changes)
        if any(isinstance(SETTINGS.get(name), Amount) for name in changes):
            after.check()
        if after.moderator_role == request.server:  # the @everyone role has the server's id
            raise refusals.EveryoneModerates
        stored = json.loads(meta.server_settings(tx.db, request.server))
        meta.save_server_settings(tx.db, request.server, json.dumps({**stored, **changes}))

    if changes:
        once(tx, request, store)  # a late repeat must not undo a newer change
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
    return _adjust(
        tx, request, member, reason, lambda wallet: read_credit(request, typed, wallet.balance, wallet)
    )


def take(
    tx: Transaction, request: Request, member: Person, typed: str, reason: str | None = None
) -> Adjustment:
    def debit(_: Wallet) -> Chips:
        tables.unseat_from_lobbies(tx, request.server, {member.user})
        held = member_wallet(tx, request, member).balance
        if not 0 < (amount := read_amount(typed, held, held, request.language)) <= held:
            raise refusals.TakesTooMuch(held)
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
        ledger.move(tx.db, wallet, amount, Kind.GRANT if amount > 0 else Kind.TAKE, tx.now, memo=memo)
        return amount

    return Adjustment(member, once(tx, request, move), member_wallet(tx, request, member).balance)


def bar(tx: Transaction, request: Request, member: Person, barred: bool) -> None:
    """Shut a member out or let them back. Their own break is neither lifted nor disclosed."""
    require_moderator(tx, request)
    if member.bot:
        raise refusals.IsABot

    def store() -> None:
        restriction = restrictions.find(tx.db, request.server, member.user)
        restrictions.save(tx.db, request.server, member.user, restriction._replace(barred=barred))
        if barred:
            entry.drop_out(tx, request.server, member.user)
            tables.unseat_from_lobbies(tx, request.server, {member.user})

    once(tx, request, store)


def statement(tx: Transaction, request: Request, user: int, number: int = 0) -> Statement:
    require_moderator(tx, request)
    page: Page[Entry] = Page([], 0, False)
    if wallet := wallets.find(tx.db, Scope(request.server), user):
        page = read_page(partial(ledger.entries, tx.db, wallet.id), number, LEDGER_PAGE)
    return Statement(user, wallet, page)
