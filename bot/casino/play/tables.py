"""Up to seven players against one dealer."""

from collections.abc import Container

from bot.casino.economy.bank import wallet_of
from bot.casino.play import dealer
from bot.casino.play.admission import admit, seed_for
from bot.casino.play.game import Game, load, seated_in
from bot.casino.play.views import View, view_of
from bot.casino.transaction import Transaction
from bot.engine.chips import Chips
from bot.engine.round import Phase
from bot.engine.rules import Move
from bot.engine.shuffle import SECRET_BYTES
from bot.model import refusals
from bot.model.request import Request
from bot.store import ledger, meta, pending, rounds
from bot.store.ledger import Kind
from bot.store.rounds import State
from bot.store.wallets import Wallet

LOBBY_SECONDS = 30
TURN_SECONDS = 20


def open_lobby(tx: Transaction, request: Request, amount: str | Chips) -> View:
    if (done := meta.receipt(tx.db, request.interaction)) is not None:
        return view_of(tx, load(tx, done))
    wallet, settings = _free_wallet(tx, request), tx.settings(request.server)
    bet = admit(tx, request, wallet, settings, amount)
    game = dealer.open_round(tx, request.server, settings, tx.house.entropy(SECRET_BYTES), table_bet=bet)
    game = dealer.seat_player(tx, game, wallet, bet, seed_for(request, None))
    pending.save(tx.db, game.id, tx.now + LOBBY_SECONDS, request._replace(message=None).posting(tx.now))
    meta.add_receipt(tx.db, request.interaction, game.id, tx.now)
    return view_of(tx, game)


def join(
    tx: Transaction,
    request: Request,
    round_id: int,
    amount: str | Chips | None = None,
    seed: str | None = None,
) -> View:
    """Take a seat, for the table's amount unless another is given."""
    game = load(tx, round_id, request.server)
    if meta.receipt(tx.db, request.interaction) is None:
        _require_lobby(game)
        wallet = _free_wallet(tx, request)
        if len(game.players) >= game.row.rules.max_seats:
            raise refusals.TableFull(len(game.players))
        bet = admit(tx, request, wallet, game.settings, _table_bet(game) if amount is None else amount)
        game = dealer.seat_player(tx, game, wallet, bet, seed_for(request, seed))
        meta.add_receipt(tx.db, request.interaction, game.id, tx.now)
    tx.to_repaint.add(game.id)
    return view_of(tx, game)


def leave(tx: Transaction, request: Request, round_id: int) -> View:
    game = load(tx, round_id, request.server)
    if meta.receipt(tx.db, request.interaction) is None:
        _require_lobby(game)
        _seat_of(request, game)
        game = _unseat(tx, game, {request.person.user})
        meta.add_receipt(tx.db, request.interaction, game.id, tx.now)
    return view_of(tx, game)


def deal(tx: Transaction, request: Request, round_id: int) -> View:
    """Start the round. Whoever has sat longest may."""
    game = load(tx, round_id, request.server)
    if game.row.state is State.LOBBY:
        if _seat_of(request, game) != 0:
            raise refusals.NotTheOpener(game.players[0].wallet.name)
        game = await_turn(tx, dealer.deal(tx, game))
    tx.to_repaint.add(game.id)
    return view_of(tx, game)


def play(tx: Transaction, request: Request, round_id: int, step: int, move: Move) -> View:
    game = load(tx, round_id, request.server)
    tx.to_repaint.add(game.id)
    if game.row.state is not State.OPEN:
        return view_of(tx, game)
    seat = _seat_of(request, game)
    if not (legal := game.round.legal_moves(seat)):
        raise _out_of_turn(game, seat)
    if step == game.step and move in legal:
        game = dealer.move(tx, game, seat, move)
        # Insurance has one deadline for all.
        if game.round.phase is not Phase.INSURANCE:
            await_turn(tx, game)
    return view_of(tx, game)


def again(tx: Transaction, request: Request, round_id: int) -> tuple[View, bool]:
    """Sit at the next table, with one's last bet or else the table's. True if that opened it."""
    if (done := meta.receipt(tx.db, request.interaction)) is not None:
        game = load(tx, done)
        return view_of(tx, game), game.seat_of(request.person.user) == 0
    before = load(tx, round_id, request.server)
    seat = before.seat_of(request.person.user)
    bet = _table_bet(before) if seat is None else before.players[seat].bet
    # The others may be several rounds ahead.
    newest = before.row
    while newest.next and (following := rounds.find(tx.db, newest.next)):
        newest = following
    if not newest.ended:
        return join(tx, request, newest.id, bet), False
    opened = open_lobby(tx, request, bet)
    rounds.link(tx.db, newest.id, opened.game.id)
    return opened, True


def close_unseen(tx: Transaction, round_id: int) -> None:
    """Return the stakes of a lobby whose message never appeared, as nobody could play or leave it."""
    lobby, waiting = load(tx, round_id), pending.find(tx.db, round_id)
    if lobby.row.state is State.LOBBY and waiting and waiting.posting.message is None:
        close_lobby(tx, lobby)


def close_lobby(tx: Transaction, lobby: Game) -> None:
    _unseat(tx, lobby, {player.wallet.user for player in lobby.players})


def await_turn(tx: Transaction, game: Game) -> Game:
    pending.set_deadline(tx.db, game.id, None if game.round.finished else tx.now + TURN_SECONDS)
    return game


def unseat_from_lobbies(tx: Transaction, server: int, users: Container[int | None]) -> None:
    """Return these users' lobby stakes, so that a lobby hides no chips and starts no round for them."""
    for round_id in pending.lobbies(tx.db, server):
        _unseat(tx, load(tx, round_id), users)


def _unseat(tx: Transaction, lobby: Game, users: Container[int | None]) -> Game:
    staying = []
    for player in lobby.players:
        if player.wallet.user in users:
            rounds.unseat(tx.db, lobby.id, player)
            ledger.move(tx.db, player.wallet, player.bet, Kind.REFUND, tx.now, round=lobby.id)
            tx.to_repaint.add(lobby.id)
        else:
            staying.append(player)
    if not staying:
        lobby = lobby._replace(row=lobby.row._replace(state=State.CLOSED))
        rounds.save(tx.db, lobby.row)
        pending.set_deadline(tx.db, lobby.id, None)
    return lobby._replace(players=tuple(staying))


def _out_of_turn(game: Game, seat: int) -> refusals.Refusal:
    if game.round.turn is not None:
        return refusals.NotYourTurn(game.players[game.round.turn].wallet.name)
    return refusals.CannotInsure() if game.players[seat].decisions[0].forced else refusals.InsuranceAnswered()


def _table_bet(game: Game) -> Chips:
    if game.row.table_bet is None:
        raise refusals.UnknownRound
    return game.row.table_bet


def _require_lobby(game: Game) -> None:
    if game.row.state is not State.LOBBY:
        raise refusals.LobbyClosed if game.row.state is State.CLOSED else refusals.TableDealt


def _seat_of(request: Request, game: Game) -> int:
    if (seat := game.seat_of(request.person.user)) is None:
        raise refusals.NotSeated
    return seat


def _free_wallet(tx: Transaction, request: Request) -> Wallet:
    wallet = wallet_of(tx, request.server, request.person)
    if (open_round := rounds.open_round_of(tx.db, wallet.id)) is not None:
        raise seated_in(tx, request, load(tx, open_round))
    return wallet
