"""A duel's stakes, which wait in its pool. Each row in a player's ledger names their rival."""

from bot.casino.transaction import Transaction
from bot.engine.chips import CHIP, Chips
from bot.store import ledger, tournaments, wallets
from bot.store.ledger import Kind
from bot.store.tournaments import Entrant, Tournament


def take(tx: Transaction, duel: Tournament) -> None:
    for own, rival in pairings(tx, duel):
        _pay(tx, duel, own, rival, -duel.terms.buy_in, Kind.DUEL_STAKE)


def give_back(tx: Transaction, duel: Tournament) -> None:
    for own, rival in pairings(tx, duel):
        _pay(tx, duel, own, rival, duel.terms.buy_in, Kind.DUEL_STAKE_BACK)


def settle(tx: Transaction, duel: Tournament) -> Tournament:
    """The winner takes both, and a tie returns them."""
    stake = duel.terms.buy_in
    for own, rival in pairings(tx, duel):
        if _merit(own) > _merit(rival):
            _pay(tx, duel, own, rival, 2 * stake, Kind.DUEL_WON)
            tournaments.save_entrant(tx.db, own._replace(prize=2 * stake))
            return duel._replace(winner=own.wallet)
    give_back(tx, duel)
    for each in tournaments.entrants(tx.db, duel.id):
        tournaments.save_entrant(tx.db, each._replace(prize=stake))
    return duel


def pairings(tx: Transaction, duel: Tournament) -> list[tuple[Entrant, Entrant]]:
    """Each player, with their rival."""
    first, second = tournaments.entrants(tx.db, duel.id)
    return [(first, second), (second, first)]


def _merit(player: Entrant) -> tuple[bool, Chips]:
    """Stacks that are out are equal, whatever fraction of a chip is left in them."""
    return not player.forfeited, player.final[-1] if player.final[-1] >= CHIP else 0


def _pay(tx: Transaction, duel: Tournament, own: Entrant, rival: Entrant, amount: Chips, kind: Kind) -> None:
    if amount:
        memo = ledger.add_memo(tx.db, duel.server, rival.user, own.user)
        ledger.move(tx.db, wallets.by_id(tx.db, duel.pool), -amount, kind, tx.now)
        ledger.move(tx.db, wallets.by_id(tx.db, own.wallet), amount, kind, tx.now, memo=memo)
