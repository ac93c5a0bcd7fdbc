"""The secrets of deals that are still to come.

A machine that is rolled back to a snapshot looks just like one that has restarted, and by then its secrets
may have been revealed. So no unused secret outlives the process that drew it.
"""

from bot.casino.economy.bank import open_wallet
from bot.casino.game import load
from bot.casino.play import clocks, dealer
from bot.casino.transaction import Transaction
from bot.engine.shuffle import SECRET_BYTES, commitment
from bot.model.refusals import Resealed
from bot.model.request import Request
from bot.store import pending, rounds, tournaments, wallets
from bot.store.rounds import State
from bot.store.wallets import Wallet


def take_secret(tx: Transaction, request: Request, wallet: Wallet, seed: str | None) -> tuple[Wallet, bytes]:
    """The secret that was committed to deals this round, and a new one takes its place."""
    assert wallet.secret is not None
    if seed is not None and wallet.resealed:  # their seed was chosen for a commitment that no longer holds
        raise Resealed(promise(tx, request, wallet))
    following = wallet._replace(secret=tx.house.entropy(SECRET_BYTES), resealed=False)
    return wallets.save(tx.db, following), wallet.secret


def promise(tx: Transaction, request: Request, wallet: Wallet) -> str:
    """The commitment of a player's next secret. It holds even if it is shown in a refusal."""
    assert wallet.secret is not None

    def keep() -> None:
        wallets.save(
            tx.db, open_wallet(tx, request, request.person)._replace(secret=wallet.secret, resealed=False)
        )

    keep()
    tx.despite_refusal(keep)
    return commitment(wallet.secret)


def reseal(tx: Transaction) -> None:
    """At each start. A secret must be drawn before its seeds are known, so a lobby takes its bets again."""
    wallets.drop_secrets(tx.db)
    for round_id in pending.round_ids(tx.db):
        if (game := load(tx, round_id)).row.state is State.LOBBY:
            rounds.save_secret(tx.db, round_id, tx.house.entropy(SECRET_BYTES))
            tournaments.drop_noted_bets(tx.db, game.row.scope.tournament)
            clocks.restart(tx, dealer.return_stakes(tx, game, game.users))


def retire_secrets(tx: Transaction) -> int:
    """For a restored backup, whose secrets may have been revealed since. Returns the rounds it ended."""
    wallets.drop_secrets(tx.db)
    games = [load(tx, round_id) for round_id in pending.round_ids(tx.db)]
    for game in games:
        clocks.end(tx, game)
        pending.remove(tx.db, game.id)  # its message has moved on since the backup, so it is left alone
    return sum(not game.row.ended for game in games)
