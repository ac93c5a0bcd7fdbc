"""A server's balances as a whole: exported, imported or reset."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.casino import mod_log, receipts
from bot.casino.contests import duels, stages
from bot.casino.game import Game, load
from bot.casino.permissions import require_manager
from bot.casino.play import clocks, seasons, tables
from bot.casino.receipts import Ticket
from bot.casino.transaction import Transaction
from bot.engine.chips import MAX_BALANCE, Chips
from bot.model.request import Request
from bot.store import bulk, ledger, pending, restrictions, rounds, stats, tournaments, wallets
from bot.store.bulk import Present
from bot.store.ledger import Kind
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
    """Whether one is open, and will be called off."""
    duels: int = 0


class Replaced(NamedTuple):
    wallets: int
    csv: bytes
    """The balances that were there. Importing it puts them back."""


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
    return _preview(tx, request, targets, _present(tx, request, targets), total)


def preview_reset(tx: Transaction, request: Request) -> Preview:
    starting = require_manager(tx, request).starting_chips
    targets = bulk.everyone_at(tx.db, request.server, starting)
    before = _present(tx, request, targets)
    return _preview(tx, request, targets, before, before.wallets * starting)


def apply_import(
    tx: Transaction, request: Request, ticket: Ticket, targets: str, reason: str | None = None
) -> Replaced:
    return _replace(tx, request, ticket, targets, Kind.IMPORT, reason)


def reset(tx: Transaction, request: Request, ticket: Ticket) -> Replaced:
    reason = ledger.take_reason(tx.db, ticket.question)
    targets = bulk.everyone_at(tx.db, request.server, tx.settings(request.server).starting_chips)
    replaced = _replace(tx, request, ticket, targets, Kind.RESET, reason)
    stats.restart(tx.db, request.server)
    seasons.restart(tx, request)
    return replaced


def _replace(
    tx: Transaction, request: Request, ticket: Ticket, targets: str, kind: Kind, reason: str | None
) -> Replaced:
    starting = require_manager(tx, request).starting_chips
    receipts.redeem(tx, request, ticket)
    stages.call_off(tx, request)  # or its pool would hide chips
    duels.call_off(tx, request.server, request.actor)
    tables.unseat_from_lobbies(tx, request.server, _Listed(targets))
    # Or a hand could carry chips past the change, and they would be missing from the file of old balances.
    for game in _open_games(tx, request, targets):
        clocks.end(tx, game)
    csv = bulk.present_csv(tx.db, request.server, targets, starting)
    memo = ledger.add_memo(tx.db, request.server, request.actor, reason=reason)
    last_wallet = wallets.last_id(tx.db)
    bulk.replace(tx.db, request.server, targets, kind, memo, tx.now)
    restrictions.copy_bars(tx.db, last_wallet)
    mod_log.record_replacement(tx, request, kind, targets, memo)
    # As on any return after deleting one's data, today's daily is spent.
    made = wallets.users_after(tx.db, last_wallet)
    for user in restrictions.departed(tx.db, request.server, made, request.at):
        wallets.spend_daily(tx.db, Scope(request.server), user, tx.today(request))
    return Replaced(csv.count(b"\n") - 1, csv)


def _preview(tx: Transaction, request: Request, targets: str, before: Present, after: Chips) -> Preview:
    games = _open_games(tx, request, targets)
    tournament = tournaments.open_in(tx.db, request.server)
    stakes = sum(seat.staked for game in games for seat in game.round.seats)
    ticket, open_duels = receipts.issue(tx, request), len(duels.open_in(tx, request.server))
    return Preview(ticket, before, after, len(games), stakes, tournament is not None, open_duels)


def _open_games(tx: Transaction, request: Request, targets: str) -> list[Game]:
    games = (load(tx, round_id) for round_id in pending.in_state(tx.db, request.server, State.OPEN))
    for_chips = (game for game in games if not game.row.scope.tournament)
    return [game for game in for_chips if any(each.wallet.user in _Listed(targets) for each in game.players)]


def _present(tx: Transaction, request: Request, targets: str) -> Present:
    """Lobby stakes and buy-ins count, as they go back to their wallets first."""
    present = bulk.present(tx.db, request.server, targets, tx.settings(request.server).starting_chips)
    returning = duels.owed_if_called_off(tx, request.server, request.actor)
    for lobby in pending.in_state(tx.db, request.server, State.LOBBY):
        returning.update({player.wallet.id: player.bet for player in rounds.players(tx.db, lobby)})
    if tournament := tournaments.open_in(tx.db, request.server):
        returning.update(
            {each.wallet: tournament.terms.buy_in for each in tournaments.entrants(tx.db, tournament.id)}
        )
    for wallet_id, chips in returning.items():
        if (wallet := wallets.by_id(tx.db, wallet_id)).user in _Listed(targets):
            passes_limit = wallet.balance <= MAX_BALANCE < wallet.balance + chips
            present = present._replace(
                total=present.total + chips, over_limit=present.over_limit + passes_limit
            )
    return present
