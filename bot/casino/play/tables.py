"""Up to seven players against one dealer."""

from collections.abc import Container

from bot.casino.game import Game, load, newest, play_once
from bot.casino.kinds import TABLE
from bot.casino.play import clocks, dealer
from bot.casino.play.admission import admit, free_wallet, seed_for
from bot.casino.play.views import Effect, View, view_of
from bot.casino.transaction import Subject, Transaction
from bot.engine.chips import Chips
from bot.engine.round import Phase
from bot.engine.rules import INSURANCE_MOVES, Move
from bot.engine.shuffle import SECRET_BYTES
from bot.model import refusals
from bot.model.request import Request
from bot.store import pending, rounds, wallets
from bot.store.rounds import State
from bot.store.wallets import Scope


def open_lobby(tx: Transaction, request: Request, amount: str | Chips) -> View:
    return view_of(tx, play_once(tx, request, lambda: _open(tx, request, amount)))


def join(
    tx: Transaction, request: Request, round_id: int, amount: str | None = None, seed: str | None = None
) -> View:
    """Take a seat, for the table's amount unless another is given."""
    lobby = load(tx, round_id, request.server)
    tx.show(Subject.ROUND, round_id)
    return view_of(
        tx, play_once(tx, request, lambda: _join(tx, request, lobby, amount, seed)), Effect.CHANGED
    )


def leave(tx: Transaction, request: Request, round_id: int) -> View:
    lobby = load(tx, round_id, request.server)

    def stand_up() -> Game:
        _require_lobby(lobby)
        lobby.own_seat(request)
        return dealer.unseat(tx, lobby, {request.person.user})

    return view_of(tx, play_once(tx, request, stand_up), Effect.CHANGED)


def deal(tx: Transaction, request: Request, round_id: int) -> View:
    """Start the round. Whoever has sat longest may."""
    game = load(tx, round_id, request.server)
    tx.show(Subject.ROUND, game.id)
    if game.row.state is not State.LOBBY:
        return view_of(tx, game)
    if game.own_seat(request) != 0:
        raise refusals.NotTheOpener(game.players[0].wallet.name)
    return view_of(tx, clocks.restart(tx, dealer.deal(tx, game)), Effect.DEALT)


def play(tx: Transaction, request: Request, round_id: int, step: int, move: Move) -> View:
    """Make a move, or note it until the seat's turn. It counts unless that seat has moved since `step`."""
    game = load(tx, round_id, request.server)
    tx.show(Subject.ROUND, game.id)
    if game.row.state is not State.OPEN:
        return view_of(tx, game)
    seat, insuring = game.own_seat(request), game.round.phase is Phase.INSURANCE
    if step < game.last_step_of(seat) or (move in INSURANCE_MOVES) != insuring:
        return view_of(tx, game)
    _require_open(game, seat, move)

    if insuring or seat == game.round.turn:
        game = dealer.move(tx, game, seat, move)
        if game.round.phase is not Phase.INSURANCE:  # which has one deadline for all
            game = clocks.move_on(tx, game)
    else:
        dealer.require_chips(game, seat, move)
        game = dealer.note_choice(tx, game, seat, move)
    return view_of(tx, game, Effect.CHANGED)


def again(tx: Transaction, request: Request, round_id: int) -> tuple[View, bool]:
    """Sit at the next table, with one's last bet or else the table's. True if that opened it."""

    def sit_down() -> Game:
        before = load(tx, round_id, request.server)
        seat = before.seat_of(request.person.user)
        bet = _table_bet(before) if seat is None else before.players[seat].bet
        # The others may be several rounds ahead.
        if not (latest := newest(tx, before)).row.ended:
            tx.show(Subject.ROUND, latest.id)
            return _join(tx, request, latest, bet, None)
        lobby = _open(tx, request, bet)
        rounds.link(tx.db, latest.id, lobby.id)
        return lobby

    game = play_once(tx, request, sit_down)
    return view_of(tx, game), game.seat_of(request.person.user) == 0


def seated_at(tx: Transaction, request: Request) -> int | None:
    wallet = wallets.find(tx.db, Scope(request.server), request.person.user)
    return wallet and rounds.open_round_of(tx.db, wallet.id)


def post_again(tx: Transaction, request: Request, round_id: int) -> View:
    """Move a table to the answer to this request, as its own message cannot be reached."""
    game = load(tx, round_id, request.server)
    game.own_seat(request)
    if not request.may_play_here(game.settings):
        raise refusals.WrongChannel(game.settings.channels)
    return view_of(tx, clocks.post(tx, game, request.for_new_message().posting))


def unseat_from_lobbies(tx: Transaction, server: int, users: Container[int | None]) -> None:
    """Return these users' lobby stakes, so that a lobby hides no chips and starts no round for them."""
    for round_id in pending.in_state(tx.db, server, State.LOBBY):
        if not (lobby := load(tx, round_id)).kind.run_by_house:
            dealer.unseat(tx, lobby, users)


def _open(tx: Transaction, request: Request, amount: str | Chips) -> Game:
    wallet, settings = free_wallet(tx, request), tx.settings(request.server)
    bet, secret = admit(tx, request, wallet, settings, amount), tx.house.entropy(SECRET_BYTES)
    lobby = dealer.open_round(
        tx,
        TABLE,
        Scope(request.server),
        settings,
        secret,
        request.shared_language(settings),
        table_bet=bet,
        day=tx.today(request),
    )
    lobby = dealer.seat_player(tx, lobby, wallet, bet, seed_for(request, None))
    return clocks.post(tx, lobby, request.for_new_message().posting)


def _join(
    tx: Transaction, request: Request, lobby: Game, amount: str | Chips | None, seed: str | None
) -> Game:
    _require_lobby(lobby)
    wallet = free_wallet(tx, request)
    if len(lobby.players) >= lobby.row.rules.max_seats:
        raise refusals.TableFull(_table_bet(lobby))
    bet = admit(tx, request, wallet, lobby.settings, _table_bet(lobby) if amount is None else amount)
    return dealer.seat_player(tx, lobby, wallet, bet, seed_for(request, seed))


def _require_open(game: Game, seat: int, move: Move) -> None:
    """The buttons are everyone's, so they can offer a seat what it cannot do."""
    if move in (choices := game.choices(seat)):
        return
    if game.round.phase is Phase.INSURANCE:
        raise refusals.CannotInsure if game.players[seat].decisions[0].forced else refusals.InsuranceAnswered
    raise refusals.MoveNotOpen if choices else refusals.NothingToDecide


def _table_bet(game: Game) -> Chips:
    if game.row.table_bet is None:
        raise refusals.UnknownRound
    return game.row.table_bet


def _require_lobby(game: Game) -> None:
    if game.row.state is not State.LOBBY:
        raise refusals.LobbyClosed if game.row.state is State.CLOSED else refusals.TableDealt
