"""A server's balances as a whole: exported, imported or reset."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.casino import confirmations, tables
from bot.casino.confirmations import Ticket
from bot.casino.house import Desk, Visit
from bot.casino.moderation import require_manager
from bot.engine.chips import MAX_BALANCE, Chips
from bot.store import balances, ledger, live, rounds, stats
from bot.store.balances import Present
from bot.store.ledger import Kind


class Preview(NamedTuple):
    ticket: Ticket
    before: Present
    after: Chips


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


def export(desk: Desk, server: int, size_limit: int) -> bytes | None:
    """A server's balances as CSV, or None if that would pass the limit."""
    csv = bytearray()
    for line in balances.csv_lines(desk.db, server):
        csv += line.encode()
        if len(csv) > size_limit:
            return None
    return bytes(csv)


def preview_import(desk: Desk, visit: Visit, targets: str, total: Chips) -> Preview:
    require_manager(desk, visit)
    return Preview(confirmations.issue(desk, visit), _present(desk, visit, targets), total)


def preview_reset(desk: Desk, visit: Visit) -> Preview:
    starting = require_manager(desk, visit).starting_chips
    before = _present(desk, visit, balances.everyone_at(desk.db, visit.server, starting))
    return Preview(confirmations.issue(desk, visit), before, before.wallets * starting)


def apply_import(desk: Desk, visit: Visit, ticket: Ticket, targets: str) -> Replaced:
    return _replace(desk, visit, ticket, targets, Kind.IMPORT)


def reset(desk: Desk, visit: Visit, ticket: Ticket) -> Replaced:
    targets = balances.everyone_at(desk.db, visit.server, desk.settings(visit.server).starting_chips)
    replaced = _replace(desk, visit, ticket, targets, Kind.RESET)
    stats.restart(desk.db, visit.server)
    return replaced


def _replace(desk: Desk, visit: Visit, ticket: Ticket, targets: str, kind: Kind) -> Replaced:
    starting = require_manager(desk, visit).starting_chips
    confirmations.redeem(desk, ticket)
    tables.unseat_from_lobbies(desk, visit.server, _Listed(targets))
    csv = balances.present_csv(desk.db, visit.server, targets, starting)
    memo = ledger.add_memo(desk.db, visit.server, visit.person.user or None)
    balances.replace(desk.db, visit.server, targets, kind, memo, desk.now)
    return Replaced(csv.count(b"\n") - 1, csv)


def _present(desk: Desk, visit: Visit, targets: str) -> Present:
    """Lobby stakes count, as they go back to their wallets first."""
    present = balances.present(desk.db, visit.server, targets, desk.settings(visit.server).starting_chips)
    for lobby in live.lobbies(desk.db, visit.server):
        for player in rounds.players(desk.db, lobby):
            wallet, bet = player.wallet, player.bet
            if wallet.user in _Listed(targets):
                passes_limit = wallet.balance <= MAX_BALANCE < wallet.balance + bet
                present = present._replace(
                    total=present.total + bet, over_limit=present.over_limit + passes_limit
                )
    return present
