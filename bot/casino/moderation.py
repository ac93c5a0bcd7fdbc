"""What moderators do. Each use case checks the permission itself, whichever way it was reached."""

import json
from collections.abc import Mapping
from functools import partial
from typing import Any, NamedTuple

from bot.casino import refusals, tables
from bot.casino.amounts import read_amount
from bot.casino.bank import member_wallet, read_credit
from bot.casino.house import Desk, Person, Visit
from bot.casino.pages import Page, read_page
from bot.casino.settings import Settings
from bot.engine.chips import Chips
from bot.store import holds, ledger, receipts, servers, wallets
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


def require_moderator(desk: Desk, visit: Visit) -> Settings:
    settings = desk.settings(visit.server)
    if not (visit.manager or settings.moderator_role in visit.roles):
        raise refusals.NotModerator
    return settings


def require_manager(desk: Desk, visit: Visit) -> Settings:
    settings = require_moderator(desk, visit)
    if not visit.manager:
        raise refusals.NotManager
    return settings


def configure(desk: Desk, visit: Visit, changes: Mapping[str, Any]) -> Change:
    """Change some settings or rules. Open rounds keep the rules that they have."""
    before = (require_manager if "moderator_role" in changes else require_moderator)(desk, visit)
    # A late repeat must not undo a newer change.
    if not changes or receipts.find(desk.db, visit.interaction) is not None:
        return Change(before, before)
    after = before.changed(changes)
    if changes.keys() & {"min_bet", "max_bet", "starting_chips", "daily_chips"}:
        after.check()
    if after.moderator_role == visit.server:  # the @everyone role has the server's id
        raise refusals.EveryoneModerates
    stored = json.loads(servers.settings(desk.db, visit.server))
    servers.save_settings(desk.db, visit.server, json.dumps({**stored, **changes}))
    receipts.add(desk.db, visit.interaction, 0, desk.now)
    return Change(before, desk.settings(visit.server))


def set_channels(desk: Desk, visit: Visit, add: int | None, remove: int | None, everywhere: bool) -> Change:
    listed = () if everywhere else require_moderator(desk, visit).channels
    channels = [channel for channel in dict.fromkeys((*listed, add)) if channel not in (None, remove)]
    if len(channels) > MAX_CHANNELS:
        raise refusals.TooManyChannels(MAX_CHANNELS)
    return configure(desk, visit, {"channels": channels} if add or remove or everywhere else {})


def grant(desk: Desk, visit: Visit, member: Person, typed: str, reason: str | None = None) -> Adjustment:
    require_moderator(desk, visit)
    wallet = member_wallet(desk, visit, member)
    if (amount := receipts.find(desk.db, visit.interaction)) is None:
        amount = read_credit(typed, wallet.balance, wallet)
        wallet = _adjust(desk, visit, wallet, amount, reason)
    return Adjustment(member, amount, wallet.balance)


def take(desk: Desk, visit: Visit, member: Person, typed: str, reason: str | None = None) -> Adjustment:
    require_moderator(desk, visit)
    wallet = member_wallet(desk, visit, member)
    if (amount := receipts.find(desk.db, visit.interaction)) is None:
        tables.unseat_from_lobbies(desk, visit.server, {member.user})
        wallet = member_wallet(desk, visit, member)
        amount = -read_amount(typed, wallet.balance, wallet.balance)
        if not 0 < -amount <= wallet.balance:
            raise refusals.TakesTooMuch(wallet.balance)
        wallet = _adjust(desk, visit, wallet, amount, reason)
    return Adjustment(member, amount, wallet.balance)


def _adjust(desk: Desk, visit: Visit, wallet: Wallet, amount: Chips, reason: str | None) -> Wallet:
    receipts.add(desk.db, visit.interaction, amount, desk.now)
    memo = ledger.add_memo(desk.db, visit.server, visit.person.user, wallet.user, reason)
    return ledger.move(desk.db, wallet, amount, Kind.GRANT if amount > 0 else Kind.TAKE, desk.now, memo=memo)


def bar(desk: Desk, visit: Visit, member: Person, barred: bool) -> None:
    """Shut a member out or let them back. Their own break is neither lifted nor disclosed."""
    require_moderator(desk, visit)
    if member.bot:
        raise refusals.IsABot
    if receipts.find(desk.db, visit.interaction) is not None:
        return
    hold = holds.find(desk.db, visit.server, member.user)
    holds.save(desk.db, visit.server, member.user, hold._replace(barred=barred))
    receipts.add(desk.db, visit.interaction, 0, desk.now)
    if barred:
        tables.unseat_from_lobbies(desk, visit.server, {member.user})


def statement(desk: Desk, visit: Visit, user: int, number: int = 0) -> Statement:
    require_moderator(desk, visit)
    page: Page[Entry] = Page([], 0, False)
    if wallet := wallets.find(desk.db, visit.server, user):
        page = read_page(partial(ledger.entries, desk.db, wallet.id), number, LEDGER_PAGE)
    return Statement(user, wallet, page)
