"""The chips that have left a wallet, and may yet come back to it."""

from bot.casino.game import open_game
from bot.casino.transaction import Transaction
from bot.engine.chips import Chips
from bot.store import tournaments
from bot.store.wallets import Wallet


def at_stake(tx: Transaction, server: int, wallet: Wallet) -> Chips:
    """On an open round, and in a contest's pool."""
    staked = 0
    if game := open_game(tx, wallet):
        staked = sum(
            game.staked(seat) for seat, each in enumerate(game.players) if each.wallet.id == wallet.id
        )
    if duel := tournaments.duel_of(tx.db, server, wallet.id):
        staked += duel.terms.buy_in
    return staked + (tournaments.buy_in_of(tx.db, server, wallet.id) or 0)
