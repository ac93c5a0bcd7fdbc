"""One player against the dealer."""

from bot.casino.economy import bank
from bot.casino.economy.bank import wallet_of
from bot.casino.game import Game, load, newest, open_game, play_once, seated_in
from bot.casino.kinds import SOLO
from bot.casino.play import clocks, dealer, newcomers, sealing
from bot.casino.play.admission import admit, free_wallet, seed_for
from bot.casino.play.views import Effect, View, view_of
from bot.casino.transaction import Transaction
from bot.engine.chips import Chips
from bot.engine.rules import Move
from bot.engine.shuffle import commitment
from bot.model.refusals import NotYourHand, PlayedOn, UnfinishedRound, WrongChannel
from bot.model.request import Request
from bot.store import pending, rounds, wallets
from bot.store.wallets import Scope, Wallet

_DOUBLE_TAP_SECONDS = 3


def bet(
    tx: Transaction, request: Request, amount: str, seed: str | None = None, private: bool | None = None
) -> View:
    """Deal a round, or show again the one that is open or that ended unseen."""
    wallet = wallet_of(tx, request)

    def deal_or_resume() -> Game:
        if game := open_game(tx, wallet):
            if game.kind.shared:
                raise seated_in(tx, request, game)
            show_again(tx, request, game)
            return game
        if wallet.unseen_round:
            return load(tx, wallet.unseen_round)
        # It gets a message of its own, even when it comes from a form under another.
        shown_at = request.for_new_message()
        return _deal(tx, shown_at, wallet, amount, seed, _hides(tx, request, wallet, private))

    view = view_of(tx, play_once(tx, request, deal_or_resume))
    return view._replace(missed=True) if view.finished and view.id == wallet.unseen_round else view


def is_private(tx: Transaction, request: Request, asked: bool | None) -> bool:
    """Whether a bet is answered in private. With nothing `asked`, the player's habit decides."""
    return _hides(tx, request, tx.wallet(request), asked)


def _hides(tx: Transaction, request: Request, wallet: Wallet | None, asked: bool | None) -> bool:
    if tx.settings(request.server).private_hands or (wallet and wallet.unseen_round):
        return True
    return bool(wallet and wallet.plays_privately) if asked is None else asked


def again(
    tx: Transaction,
    request: Request,
    round_id: int,
    bet: int | str,
    in_place: bool = True,
    seed: str | None = None,
) -> View:
    """Follow a finished round with a typed bet, or a multiple of its own. Each result starts only one."""
    before = _own_game(tx, request, round_id)

    def deal_next() -> Game:
        wallet = free_wallet(tx, request)
        if wallet.unseen_round not in (None, before.id):
            return load(tx, wallet.unseen_round)
        private = request.private or tx.settings(request.server).private_hands
        shown_at = request if in_place and private == request.private else request.for_new_message()
        amount = bet if isinstance(bet, str) else before.players[0].bet * bet
        game = _deal(tx, shown_at, wallet, amount, seed, private)
        rounds.link(tx.db, before.id, game.id)
        pending.remove(tx.db, before.id)  # a late edit of its result would cover the new hand
        return game

    if before.round.finished and before.row.next is None:
        view = view_of(tx, play_once(tx, request, deal_next), Effect.DEALT)
        return view._replace(missed=view.finished and view.id == before.players[0].wallet.unseen_round)
    game = newest(tx, before)
    if not in_place and not game.round.finished:
        # A second message is due only if the first may have gone astray.
        if tx.now - game.row.opened_at < _DOUBLE_TAP_SECONDS:
            raise PlayedOn
        show_again(tx, request, game)
    return view_of(tx, game)._replace(old_news=game.round.finished)


def play(tx: Transaction, request: Request, round_id: int, step: int, move: Move) -> View:
    """Make a move. A stale press only gets to see how things stand."""
    game = _own_game(tx, request, round_id)
    _follow_language(tx, request, game)
    if step != game.step or move not in game.round.legal_moves(0):
        return view_of(tx, newest(tx, game))
    before, game = game, dealer.move(tx, game, 0, move)
    if game.round.finished:
        pending.remove(tx.db, game.id)  # the answer shows the end
    else:
        clocks.restart(tx, game)
    view, blunder = view_of(tx, game, Effect.CHANGED), newcomers.first_blunder(tx, before, 0, move)
    return view._replace(blunder=blunder) if blunder else view


def can_follow(tx: Transaction, request: Request, round_id: int) -> bool:
    """Whether this round is the person's own, and no other has followed it."""
    row = rounds.find(tx.db, round_id)
    seated = [player.wallet.user for player in rounds.players(tx.db, round_id)]
    return row is not None and row.next is None and seated == [request.person.user]


def refill(tx: Transaction, request: Request, round_id: int) -> View:
    """Claim the daily chips from a result that left the player without any."""
    _own_game(tx, request, round_id)
    daily = bank.claim_daily(tx, request).daily
    view = view_of(tx, newest(tx, load(tx, round_id)), Effect.CHANGED)
    return view._replace(daily=daily, claimed=daily.amount)


def note_seen(tx: Transaction, round_id: int) -> None:
    """An answer has shown how a private hand ended. The clock's edit may have reached nobody."""
    for player in rounds.players(tx.db, round_id):
        if player.wallet.unseen_round == round_id:
            wallets.save_unseen_round(tx.db, player.wallet.id, None)


def share(tx: Transaction, request: Request, round_id: int) -> View:
    """Spend a private result's one post. Returns it as it was, so `posted` means that it was spent before."""
    game = _own_game(tx, request, round_id)
    if not game.round.finished:
        raise UnfinishedRound(commitment(game.row.secret))
    if not request.may_play_here(game.settings):
        raise WrongChannel(game.settings.channels)
    rounds.save_posted(tx.db, round_id, True)
    return view_of(tx, game)


def unshare(tx: Transaction, round_id: int) -> None:
    """The post never arrived, so it can be tried again."""
    rounds.save_posted(tx.db, round_id, False)


def show_again(tx: Transaction, request: Request, game: Game) -> None:
    """An open one-seat round is about to get a new message."""
    _follow_language(tx, request, game)
    clocks.renew(tx, game)


def _follow_language(tx: Transaction, request: Request, game: Game) -> None:
    """A timed edit then goes on in the language of the last answer."""
    if game.row.language != request.language:
        rounds.save_language(tx.db, game.id, request.language)


def _own_game(tx: Transaction, request: Request, round_id: int) -> Game:
    game = load(tx, round_id, request.server)
    if game.kind.shared or game.seat_of(request.person.user) is None:
        raise NotYourHand
    return game


def _deal(
    tx: Transaction, request: Request, wallet: Wallet, amount: str | Chips, seed: str | None, private: bool
) -> Game:
    settings = tx.settings(request.server)
    mixed_in, stake = seed_for(request, seed), admit(tx, request, wallet, settings, amount)
    wallet, secret = sealing.take_secret(tx, request, wallet, seed)
    game = dealer.open_round(
        tx,
        SOLO,
        Scope(request.server),
        settings,
        secret,
        request.language,
        private=private,
        day=settings.zone.day_at(request.at),
    )
    if private:
        wallets.save_unseen_round(tx.db, wallet.id, game.id)
        if not request.private:  # until it is answered, the token may stand for a public message
            request = request._replace(token="", private=True)
    return deal(tx, request, game, wallet, stake, mixed_in)


def deal(tx: Transaction, request: Request, game: Game, wallet: Wallet, stake: Chips, seed: str) -> Game:
    """Deal any kind of one-seat round, to a player who has been admitted."""
    game = dealer.deal(tx, dealer.seat_player(tx, game, wallet, stake, seed))
    return clocks.post(tx, game, request.posting)
