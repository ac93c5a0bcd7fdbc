"""One player against the dealer."""

from bot.casino.economy import bank
from bot.casino.economy.bank import wallet_of
from bot.casino.play import dealer
from bot.casino.play.admission import admit, seed_for
from bot.casino.play.game import Game, load, seated_in
from bot.casino.play.views import View, view_of
from bot.casino.transaction import Transaction
from bot.engine.chips import Chips
from bot.engine.rules import Move
from bot.engine.shuffle import SECRET_BYTES
from bot.model.refusals import NotYourHand, PlayedOn
from bot.model.request import Request
from bot.store import meta, pending, rounds, wallets
from bot.store.wallets import Wallet

_DOUBLE_TAP_SECONDS = 3
_RENEWALS = 4


def bet(tx: Transaction, request: Request, amount: str, seed: str | None = None) -> View:
    """Deal a round, or show again the one that is open."""
    return view_of(tx, _bet(tx, request, amount, seed))


def again(tx: Transaction, request: Request, round_id: int, times: int) -> View:
    """Repeat a finished round's opening bet, `times` over. Each result can start only one round."""
    before = own_game(tx, request, round_id)
    if before.round.finished and before.row.next is None:
        game = _bet(tx, request, before.players[0].bet * times, None, after=before)
        return view_of(tx, game)
    game = present(tx, before)
    if request.message is None and not game.round.finished:
        # A second message is due only if the first may have gone astray.
        if tx.now - game.row.opened_at < _DOUBLE_TAP_SECONDS:
            raise PlayedOn
        give_time(tx, game)
    return view_of(tx, game)._replace(old_news=game.round.finished)


def play(tx: Transaction, request: Request, round_id: int, step: int, move: Move) -> View:
    """Make a move. A stale press only gets to see how things stand."""
    game = own_game(tx, request, round_id)
    if step != game.step or move not in game.round.legal_moves(0):
        return view_of(tx, present(tx, game))
    game = dealer.move(tx, game, 0, move)
    _await_player(tx, request, game)
    return view_of(tx, game)


def refill(tx: Transaction, request: Request, round_id: int) -> View:
    """Claim the daily chips from a result that left the player without any."""
    own_game(tx, request, round_id)
    bank.claim_daily(tx, request)
    return view_of(tx, present(tx, load(tx, round_id)))


def own_game(tx: Transaction, request: Request, round_id: int) -> Game:
    game = load(tx, round_id, request.server)
    if game.at_table or game.seat_of(request.person.user) is None:
        raise NotYourHand
    return game


def present(tx: Transaction, game: Game) -> Game:
    """Once Again has been pressed, a round's message has moved on to the player's newest one."""
    if game.row.next is None:
        return game
    return load(tx, rounds.newest_solo_round_of(tx.db, game.players[0].wallet.id))


def _bet(
    tx: Transaction, request: Request, amount: str | Chips, seed: str | None, after: Game | None = None
) -> Game:
    if (done := meta.receipt(tx.db, request.interaction)) is not None:
        return load(tx, done)
    wallet = wallet_of(tx, request.server, request.person)
    if (open_round := rounds.open_round_of(tx.db, wallet.id)) is not None:
        game = load(tx, open_round)
        if game.at_table or after:
            raise seated_in(tx, request, game)
        give_time(tx, game)
    else:
        layout = after.row.layout + 1 if after else 0
        game = _deal(tx, request, wallet, amount, seed_for(request, seed), layout)
    if after:
        rounds.link(tx.db, after.id, game.id)
        pending.remove(tx.db, after.id)  # a late edit of its result would cover the new hand
    meta.add_receipt(tx.db, request.interaction, game.id, tx.now)
    return game


def _deal(
    tx: Transaction, request: Request, wallet: Wallet, amount: str | Chips, seed: str, layout: int
) -> Game:
    settings = tx.settings(request.server)
    stake = admit(tx, request, wallet, settings, amount)
    # The secret that was committed to deals this round, and a new one takes its place.
    secret = wallet.secret
    assert secret is not None
    wallet = wallets.save(tx.db, wallet._replace(secret=tx.house.entropy(SECRET_BYTES)))
    game = dealer.open_round(tx, request.server, settings, secret, layout=layout)
    game = dealer.deal(tx, dealer.seat_player(tx, game, wallet, stake, seed))
    _await_player(tx, request, game)
    return game


def give_time(tx: Transaction, game: Game) -> None:
    """Looking at a hand renews its time, but not for ever, or chips could be hidden on it."""
    idle, waiting = tx.house.idle_seconds, pending.find(tx.db, game.id)
    assert waiting is not None and waiting.deadline is not None
    renewed = min(tx.now, game.row.opened_at + _RENEWALS * idle) + idle
    pending.set_deadline(tx.db, game.id, max(waiting.deadline, renewed))


def _await_player(tx: Transaction, request: Request, game: Game) -> None:
    if game.round.finished:
        pending.remove(tx.db, game.id)
    else:
        pending.save(tx.db, game.id, tx.now + tx.house.idle_seconds, request.posting(tx.now))
