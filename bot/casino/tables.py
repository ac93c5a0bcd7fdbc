"""Up to seven players against one dealer."""

from collections.abc import Container

from bot.casino import dealer, refusals
from bot.casino.game import Game, load, seated_in
from bot.casino.house import Desk, Visit
from bot.casino.players import admit, seed_for, wallet_of
from bot.casino.view import View, view_of
from bot.engine.chips import Chips
from bot.engine.round import Phase
from bot.engine.rules import Move
from bot.engine.shuffle import SECRET_BYTES
from bot.store import ledger, live, receipts, rounds
from bot.store.ledger import Kind
from bot.store.rounds import State
from bot.store.wallets import Wallet

LOBBY_SECONDS = 30
TURN_SECONDS = 20


def open_lobby(desk: Desk, visit: Visit, amount: str | Chips) -> View:
    if (done := receipts.find(desk.db, visit.interaction)) is not None:
        return view_of(desk, load(desk, done))
    wallet, settings = _free_wallet(desk, visit), desk.settings(visit.server)
    bet = admit(desk, visit, wallet, settings, amount)
    game = dealer.open_round(desk, visit.server, settings, desk.house.entropy(SECRET_BYTES), table_bet=bet)
    game = dealer.seat_player(desk, game, wallet, bet, seed_for(visit, None))
    live.save(desk.db, game.id, desk.now + LOBBY_SECONDS, visit._replace(message=None).posting(desk.now))
    receipts.add(desk.db, visit.interaction, game.id, desk.now)
    return view_of(desk, game)


def join(
    desk: Desk, visit: Visit, round_id: int, amount: str | Chips | None = None, seed: str | None = None
) -> View:
    """Take a seat, for the table's amount unless another is given."""
    game = load(desk, round_id, visit.server)
    if receipts.find(desk.db, visit.interaction) is None:
        _require_lobby(game)
        wallet = _free_wallet(desk, visit)
        if len(game.players) >= game.sheet.rules.max_seats:
            raise refusals.TableFull(len(game.players))
        bet = admit(desk, visit, wallet, game.settings, _table_bet(game) if amount is None else amount)
        game = dealer.seat_player(desk, game, wallet, bet, seed_for(visit, seed))
        receipts.add(desk.db, visit.interaction, game.id, desk.now)
    desk.to_repaint.add(game.id)
    return view_of(desk, game)


def leave(desk: Desk, visit: Visit, round_id: int) -> View:
    game = load(desk, round_id, visit.server)
    if receipts.find(desk.db, visit.interaction) is None:
        _require_lobby(game)
        _seat_of(visit, game)
        game = _unseat(desk, game, {visit.person.user})
        receipts.add(desk.db, visit.interaction, game.id, desk.now)
    return view_of(desk, game)


def deal(desk: Desk, visit: Visit, round_id: int) -> View:
    """Start the round. Whoever has sat longest may."""
    game = load(desk, round_id, visit.server)
    if game.sheet.state is State.LOBBY:
        if _seat_of(visit, game) != 0:
            raise refusals.NotTheOpener(game.players[0].wallet.name)
        game = await_turn(desk, dealer.deal(desk, game))
    desk.to_repaint.add(game.id)
    return view_of(desk, game)


def play(desk: Desk, visit: Visit, round_id: int, step: int, move: Move) -> View:
    game = load(desk, round_id, visit.server)
    desk.to_repaint.add(game.id)
    if game.sheet.state is not State.OPEN:
        return view_of(desk, game)
    seat = _seat_of(visit, game)
    if not (legal := game.round.legal_moves(seat)):
        raise _out_of_turn(game, seat)
    if step == game.step and move in legal:
        game = dealer.move(desk, game, seat, move)
        # Insurance has one deadline for all.
        if game.round.phase is not Phase.INSURANCE:
            await_turn(desk, game)
    return view_of(desk, game)


def again(desk: Desk, visit: Visit, round_id: int) -> tuple[View, bool]:
    """Sit at the next table, with one's last bet or else the table's. True if that opened it."""
    if (done := receipts.find(desk.db, visit.interaction)) is not None:
        game = load(desk, done)
        return view_of(desk, game), game.seat_of(visit.person.user) == 0
    before = load(desk, round_id, visit.server)
    seat = before.seat_of(visit.person.user)
    bet = _table_bet(before) if seat is None else before.players[seat].bet
    # The others may be several rounds ahead.
    newest = before.sheet
    while newest.next and (following := rounds.find(desk.db, newest.next)):
        newest = following
    if not newest.ended:
        return join(desk, visit, newest.id, bet), False
    opened = open_lobby(desk, visit, bet)
    rounds.link(desk.db, newest.id, opened.game.id)
    return opened, True


def close_unseen(desk: Desk, round_id: int) -> None:
    """Return the stakes of a lobby whose message never appeared, as nobody could play or leave it."""
    lobby, waiting = load(desk, round_id), live.find(desk.db, round_id)
    if lobby.sheet.state is State.LOBBY and waiting and waiting.posting.message is None:
        close_lobby(desk, lobby)


def close_lobby(desk: Desk, lobby: Game) -> None:
    _unseat(desk, lobby, {player.wallet.user for player in lobby.players})


def await_turn(desk: Desk, game: Game) -> Game:
    live.set_deadline(desk.db, game.id, None if game.round.finished else desk.now + TURN_SECONDS)
    return game


def unseat_from_lobbies(desk: Desk, server: int, users: Container[int | None]) -> None:
    """Return these users' lobby stakes, so that a lobby hides no chips and starts no round for them."""
    for round_id in live.lobbies(desk.db, server):
        _unseat(desk, load(desk, round_id), users)


def _unseat(desk: Desk, lobby: Game, users: Container[int | None]) -> Game:
    staying = []
    for player in lobby.players:
        if player.wallet.user in users:
            rounds.unseat(desk.db, lobby.id, player)
            ledger.move(desk.db, player.wallet, player.bet, Kind.REFUND, desk.now, round=lobby.id)
            desk.to_repaint.add(lobby.id)
        else:
            staying.append(player)
    if not staying:
        lobby = lobby._replace(sheet=lobby.sheet._replace(state=State.CLOSED))
        rounds.save(desk.db, lobby.sheet)
        live.set_deadline(desk.db, lobby.id, None)
    return lobby._replace(players=tuple(staying))


def _out_of_turn(game: Game, seat: int) -> refusals.Refusal:
    if game.round.turn is not None:
        return refusals.NotYourTurn(game.players[game.round.turn].wallet.name)
    return refusals.CannotInsure() if game.players[seat].decisions[0].forced else refusals.InsuranceAnswered()


def _table_bet(game: Game) -> Chips:
    if game.sheet.table_bet is None:
        raise refusals.UnknownRound
    return game.sheet.table_bet


def _require_lobby(game: Game) -> None:
    if game.sheet.state is not State.LOBBY:
        raise refusals.LobbyClosed if game.sheet.state is State.CLOSED else refusals.TableDealt


def _seat_of(visit: Visit, game: Game) -> int:
    if (seat := game.seat_of(visit.person.user)) is None:
        raise refusals.NotSeated
    return seat


def _free_wallet(desk: Desk, visit: Visit) -> Wallet:
    wallet = wallet_of(desk, visit.server, visit.person)
    if (open_round := rounds.open_round_of(desk.db, wallet.id)) is not None:
        raise seated_in(desk, visit, load(desk, open_round))
    return wallet
