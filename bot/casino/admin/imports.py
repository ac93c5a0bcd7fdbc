"""A server's balances as a whole: exported, imported, reset, or put back as they were."""

import json
from dataclasses import dataclass
from typing import NamedTuple

from bot.casino import mod_log, receipts
from bot.casino.contests import duels, entry, stages
from bot.casino.game import Game, load
from bot.casino.permissions import require_manager
from bot.casino.play import clocks, seasons, tables
from bot.casino.receipts import Ticket
from bot.casino.transaction import Transaction
from bot.engine.chips import Chips
from bot.model import refusals
from bot.model.request import Request
from bot.store import bulk, ledger, pending, replacements, restrictions, rounds, stats, tournaments, wallets
from bot.store.bulk import Present
from bot.store.ledger import Kind
from bot.store.log_posts import Event
from bot.store.replacements import Before
from bot.store.rounds import State
from bot.store.wallets import Scope


class Preview(NamedTuple):
    ticket: Ticket
    before: Present
    after: Chips
    open_rounds: int
    """Dealt rounds that will be played out first."""
    open_stakes: Chips
    tournament: bool
    """Whether one is open and will be called off, or the one member will be taken out of it."""
    duels: int
    member: int | None


class UndoPreview(NamedTuple):
    preview: Preview
    number: int
    made_at: int
    never_used: int


class Replaced(NamedTuple):
    wallets: int
    csv: bytes
    """The balances that were there. Importing it puts them back."""
    undo: int | None
    """The number by which it can be undone."""


class _Plan(NamedTuple):
    kind: Kind
    targets: str
    member: int | None = None
    """Set when it is about one member, so that everyone else's contests go on."""


@dataclass(frozen=True)
class _Listed:
    """The users in a JSON text of targets, found without building 200,000 objects."""

    targets: str

    def __contains__(self, user: object) -> bool:
        return f'"{user}":' in self.targets


def export(tx: Transaction, server: int, size_limit: int) -> bytes | None:
    """A server's balances as CSV, or None if that would pass the limit."""
    csv = bytearray()
    for line in bulk.csv_lines(tx.db, server):
        csv += line.encode()
        if len(csv) > size_limit:
            return None
    return bytes(csv)


def preview_import(tx: Transaction, request: Request, targets: str, total: Chips) -> Preview:
    require_manager(tx, request)
    return _preview(tx, request, _Plan(Kind.IMPORT, targets), total)


def apply_import(
    tx: Transaction, request: Request, ticket: Ticket, targets: str, reason: str | None = None
) -> Replaced:
    require_manager(tx, request)
    receipts.redeem(tx, request, ticket)
    return _replace(tx, request, _Plan(Kind.IMPORT, targets), reason, undo=ticket.question)


def preview_reset(tx: Transaction, request: Request, member: int | None = None) -> Preview:
    starting = require_manager(tx, request).starting_chips
    preview = _preview(tx, request, _plan_reset(tx, request.server, member), 0)
    return preview._replace(after=preview.before.wallets * starting)


def reset(tx: Transaction, request: Request, ticket: Ticket, member: int | None = None) -> Replaced:
    require_manager(tx, request)
    receipts.redeem(tx, request, ticket)
    plan, reason = _plan_reset(tx, request.server, member), ledger.take_reason(tx.db, ticket.question)
    replaced = _replace(tx, request, plan, reason, undo=ticket.question)
    wallet = _wallet_id(tx, request.server, member) if member else None
    stats.restart(tx.db, request.server, wallet)
    seasons.restart(tx, request, wallet)
    return replaced


def preview_undo(tx: Transaction, request: Request, number: int) -> UndoPreview:
    require_manager(tx, request)
    old = _before(tx, request.server, number)
    preview = _preview(tx, request, _Plan(Kind.UNDO, old.targets, old.member), old.total)
    return UndoPreview(preview, number, old.at, old.never_used)


def preview_undo_by_file(tx: Transaction, request: Request, targets: str) -> UndoPreview | None:
    """If these are an import's old balances, and merely setting them would leave its wallets behind."""
    starting = require_manager(tx, request).starting_chips
    if (number := replacements.with_file(tx.db, request.server, targets, starting)) is None:
        return None
    asked = preview_undo(tx, request, number)
    return asked if asked.never_used else None


def undo(tx: Transaction, request: Request, ticket: Ticket, number: int) -> Replaced:
    require_manager(tx, request)
    receipts.redeem(tx, request, ticket)
    old = _before(tx, request.server, number)
    replaced = _replace(tx, request, _Plan(Kind.UNDO, old.targets, old.member), None, undo=None)
    replacements.undone(tx.db, number)
    return replaced


def _plan_reset(tx: Transaction, server: int, member: int | None) -> _Plan:
    starting = tx.settings(server).starting_chips
    if member is None:
        return _Plan(Kind.RESET, bulk.everyone_at(tx.db, server, starting))
    _wallet_id(tx, server, member)
    return _Plan(Kind.RESET, json.dumps({member: starting}), member)


def _wallet_id(tx: Transaction, server: int, member: int) -> int:
    if (wallet := wallets.find(tx.db, Scope(server), member)) is None:
        raise refusals.NothingToReset
    return wallet.id


def _before(tx: Transaction, server: int, number: int) -> Before:
    if (old := replacements.before(tx.db, number, server, tx.settings(server).starting_chips)) is None:
        raise refusals.NothingToUndo
    return old


def _replace(
    tx: Transaction, request: Request, plan: _Plan, reason: str | None, undo: int | None
) -> Replaced:
    db, server, (kind, targets, member) = tx.db, request.server, plan
    _bring_chips_home(tx, request, plan)
    csv = bulk.present_csv(db, server, targets, tx.settings(server).starting_chips)
    memo, last_wallet = ledger.add_memo(db, server, request.actor, member, reason), wallets.last_id(db)
    bulk.make_wallets(db, server, targets)
    if undo is not None:
        replacements.add(db, undo, server, targets, last_wallet, member is not None, tx.now)
    bulk.replace(db, server, targets, kind, memo, tx.now)
    restrictions.copy_bars(db, last_wallet)
    event = Event.RESET_MEMBER if member and kind is Kind.RESET else Event(kind)
    mod_log.record_replacement(tx, request, event, targets, memo, undo)
    # As on any return after deleting one's data, today's daily is spent.
    for user in restrictions.departed(db, server, wallets.users_after(db, last_wallet), request.at):
        wallets.spend_daily(db, Scope(server), user, tx.today(request))
    return Replaced(csv.count(b"\n") - 1, csv, undo)


def _bring_chips_home(tx: Transaction, request: Request, plan: _Plan) -> None:
    """Or a pool or a hand could carry chips past the change, and leave them out of the old balances."""
    if not plan.member:
        stages.call_off(tx, request)
    elif entry.may_put_out(tx, request, plan.member):
        entry.drop_out(tx, request.server, plan.member)
    duels.call_off(tx, request.server, request.actor, plan.member)
    tables.unseat_from_lobbies(tx, request.server, _Listed(plan.targets))
    for game in _open_games(tx, request, plan.targets):
        clocks.end(tx, game)


def _preview(tx: Transaction, request: Request, plan: _Plan, after: Chips) -> Preview:
    games, tournament = _open_games(tx, request, plan.targets), tournaments.open_in(tx.db, request.server)
    return Preview(
        ticket=receipts.issue(tx, request),
        before=_present(tx, request, plan),
        after=after,
        open_rounds=len(games),
        open_stakes=sum(seat.staked for game in games for seat in game.round.seats),
        tournament=entry.may_put_out(tx, request, plan.member) if plan.member else tournament is not None,
        duels=len(duels.open_in(tx, request.server, plan.member)),
        member=plan.member,
    )


def _open_games(tx: Transaction, request: Request, targets: str) -> list[Game]:
    games = (load(tx, round_id) for round_id in pending.in_state(tx.db, request.server, State.OPEN))
    for_chips = (game for game in games if not game.row.scope.tournament)
    return [game for game in for_chips if any(each.wallet.user in _Listed(targets) for each in game.players)]


def _present(tx: Transaction, request: Request, plan: _Plan) -> Present:
    """Lobby stakes and buy-ins count, as they go back to their wallets first."""
    db, server = tx.db, request.server
    returning = duels.owed_if_called_off(tx, server, request.actor)
    for lobby in pending.in_state(db, server, State.LOBBY):
        returning.update({player.wallet.id: player.bet for player in rounds.players(db, lobby)})
    if plan.member:
        returning[_wallet_id(tx, server, plan.member)] += entry.refundable(tx, server, plan.member)
    elif tournament := tournaments.open_in(db, server):
        returning.update(
            {each.wallet: tournament.terms.buy_in for each in tournaments.entrants(db, tournament.id)}
        )
    listed, present = _Listed(plan.targets), bulk.present(db, server, plan.targets)
    back = sum(chips for wallet, chips in returning.items() if wallets.by_id(db, wallet).user in listed)
    return present._replace(total=present.total + back)
