"""One player against the dealer."""

from bot.casino import bank, dealer
from bot.casino.game import Game, load, seated_in
from bot.casino.house import Desk, Visit
from bot.casino.players import admit, seed_for, wallet_of
from bot.casino.refusals import NotYourHand, PlayedOn
from bot.casino.view import View, view_of
from bot.engine.chips import Chips
from bot.engine.rules import Move
from bot.engine.shuffle import SECRET_BYTES
from bot.store import live, receipts, rounds, wallets
from bot.store.wallets import Wallet

_DOUBLE_TAP_SECONDS = 3
_RENEWALS = 4


def bet(desk: Desk, visit: Visit, amount: str, seed: str | None = None) -> View:
    """Deal a round, or show again the one that is open."""
    return view_of(desk, _bet(desk, visit, amount, seed))


def again(desk: Desk, visit: Visit, round_id: int, times: int) -> View:
    """Repeat a finished round's opening bet, `times` over. Each result can start only one round."""
    before = own_game(desk, visit, round_id)
    if before.round.finished and before.sheet.next is None:
        game = _bet(desk, visit, before.players[0].bet * times, None, after=before)
        return view_of(desk, game)
    game = present(desk, before)
    if visit.message is None and not game.round.finished:
        # A second message is due only if the first may have gone astray.
        if desk.now - game.sheet.opened_at < _DOUBLE_TAP_SECONDS:
            raise PlayedOn
        give_time(desk, game)
    return view_of(desk, game)._replace(old_news=game.round.finished)


def play(desk: Desk, visit: Visit, round_id: int, step: int, move: Move) -> View:
    """Make a move. A stale press only gets to see how things stand."""
    game = own_game(desk, visit, round_id)
    if step != game.step or move not in game.round.legal_moves(0):
        return view_of(desk, present(desk, game))
    game = dealer.move(desk, game, 0, move)
    _await_player(desk, visit, game)
    return view_of(desk, game)


def refill(desk: Desk, visit: Visit, round_id: int) -> View:
    """Claim the daily chips from a result that left the player without any."""
    own_game(desk, visit, round_id)
    bank.claim_daily(desk, visit)
    return view_of(desk, present(desk, load(desk, round_id)))


def own_game(desk: Desk, visit: Visit, round_id: int) -> Game:
    game = load(desk, round_id, visit.server)
    if game.at_table or game.seat_of(visit.person.user) is None:
        raise NotYourHand
    return game


def present(desk: Desk, game: Game) -> Game:
    """Once Again has been pressed, a round's message has moved on to the player's newest one."""
    if game.sheet.next is None:
        return game
    return load(desk, rounds.newest_solo_round_of(desk.db, game.players[0].wallet.id))


def _bet(desk: Desk, visit: Visit, amount: str | Chips, seed: str | None, after: Game | None = None) -> Game:
    if (done := receipts.find(desk.db, visit.interaction)) is not None:
        return load(desk, done)
    wallet = wallet_of(desk, visit.server, visit.person)
    if (open_round := rounds.open_round_of(desk.db, wallet.id)) is not None:
        game = load(desk, open_round)
        if game.at_table or after:
            raise seated_in(desk, visit, game)
        give_time(desk, game)
    else:
        scene = after.sheet.scene + 1 if after else 0
        game = _deal(desk, visit, wallet, amount, seed_for(visit, seed), scene)
    if after:
        rounds.link(desk.db, after.id, game.id)
        live.remove(desk.db, after.id)  # a late edit of its result would cover the new hand
    receipts.add(desk.db, visit.interaction, game.id, desk.now)
    return game


def _deal(desk: Desk, visit: Visit, wallet: Wallet, amount: str | Chips, seed: str, scene: int) -> Game:
    settings = desk.settings(visit.server)
    stake = admit(desk, visit, wallet, settings, amount)
    # The secret that was committed to deals this round, and a new one takes its place.
    secret = wallet.secret
    assert secret is not None
    wallet = wallets.save(desk.db, wallet._replace(secret=desk.house.entropy(SECRET_BYTES)))
    game = dealer.open_round(desk, visit.server, settings, secret, scene=scene)
    game = dealer.deal(desk, dealer.seat_player(desk, game, wallet, stake, seed))
    _await_player(desk, visit, game)
    return game


def give_time(desk: Desk, game: Game) -> None:
    """Looking at a hand renews its time, but not for ever, or chips could be hidden on it."""
    idle, waiting = desk.house.idle_seconds, live.find(desk.db, game.id)
    assert waiting is not None and waiting.deadline is not None
    renewed = min(desk.now, game.sheet.opened_at + _RENEWALS * idle) + idle
    live.set_deadline(desk.db, game.id, max(waiting.deadline, renewed))


def _await_player(desk: Desk, visit: Visit, game: Game) -> None:
    if game.round.finished:
        live.remove(desk.db, game.id)
    else:
        live.save(desk.db, game.id, desk.now + desk.house.idle_seconds, visit.posting(desk.now))
