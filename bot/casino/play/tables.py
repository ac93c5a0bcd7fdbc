"""Up to seven players against one dealer."""

from collections.abc import Container

from bot.casino.game import Game, load, play_once, row_of
from bot.casino.kinds import TABLE
from bot.casino.play import clocks, dealer, newcomers, sittings
from bot.casino.play.admission import admit, check_restrictions, free_wallet, seed_for
from bot.casino.play.views import Effect, View, view_of
from bot.casino.transaction import Subject, Transaction
from bot.engine.chips import Chips
from bot.engine.round import Phase
from bot.engine.rules import INSURANCE_MOVES, Move
from bot.engine.shuffle import SECRET_BYTES
from bot.model import refusals
from bot.model.request import Request
from bot.store import pending, rounds
from bot.store.rounds import State
from bot.store.wallets import Scope


def open_lobby(tx: Transaction, request: Request, amount: str | Chips) -> View:
    return view_of(tx, play_once(tx, request, lambda: _open(tx, request, amount)))


def join(
    tx: Transaction, request: Request, round_id: int, amount: str | None = None, seed: str | None = None
) -> View:
    """Take a seat, for the table's amount unless another is given. Another also replaces a bet."""
    return _sit_down(tx, request, load(tx, round_id, request.server), amount, seed)


def read_bet(tx: Transaction, request: Request, typed: str) -> Chips:
    """What a typed bet comes to, for a button to offer."""
    return admit(tx, request, free_wallet(tx, request), tx.settings(request.server), typed)


def stay(tx: Transaction, request: Request, round_id: int) -> View:
    """Take a seat between rounds, with one's last bet at this table."""
    pressed = load(tx, round_id, request.server)
    return _sit_down(tx, request, pressed, _last_bet(tx, request, pressed), None)


def leave(tx: Transaction, request: Request, round_id: int) -> View:
    """Take a bet back, or give up a seat that is being kept."""
    pressed, user = load(tx, round_id, request.server), request.person.user

    def stand_up() -> Game:
        table = _present(tx, pressed)
        if table.row.ended or all(each.user != user for each in sittings.awaited(tx, table)):
            _require_lobby(table)
            table.own_seat(request)
        sittings.stop_expecting(tx, table, user)
        tx.show(Subject.ROUND, table.id)
        return sittings.go_on_if_answered(tx, dealer.unseat(tx, table, {user}))

    return view_of(tx, play_once(tx, request, stand_up), Effect.CHANGED)


def deal(tx: Transaction, request: Request, round_id: int) -> View:
    """Start a table's first round. Whoever has sat longest may."""
    game = load(tx, round_id, request.server)
    tx.show(Subject.ROUND, game.id)
    if game.row.state is not State.LOBBY or game.row.follows:
        return view_of(tx, game)
    if game.own_seat(request) != 0:
        raise refusals.NotTheOpener(game.players[0].wallet.name)
    return view_of(tx, sittings.deal(tx, game), Effect.DEALT)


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
    dealer.require_chips(game, seat, move)
    blunder = newcomers.first_blunder(tx, game, seat, move)

    if insuring or seat == game.round.turn:
        game = dealer.move(tx, game, seat, move)
        if game.round.phase is not Phase.INSURANCE:  # which has one deadline for all
            game = sittings.stay_open(tx, clocks.move_on(tx, game))
    else:
        game = dealer.note_choice(tx, game, seat, move)
    return view_of(tx, game, Effect.CHANGED)._replace(blunder=blunder)


def again(tx: Transaction, request: Request, round_id: int) -> tuple[View, bool]:
    """Under a table that has ended: sit at the one that followed it, or open one. True if it opened one."""

    def sit_down() -> Game:
        before = load(tx, round_id, request.server)
        bet = _last_bet(tx, request, before)
        # The others may be several rounds ahead.
        if not (latest := load(tx, rounds.last_linked(tx.db, before.row))).row.ended:
            return _join(tx, request, latest, bet, None)
        lobby = _open(tx, request, bet)
        rounds.link(tx.db, latest.id, lobby.id)
        return lobby

    game = play_once(tx, request, sit_down)
    return view_of(tx, game), not game.row.follows and game.seat_of(request.person.user) == 0


def seated_at(tx: Transaction, request: Request) -> int | None:
    """The sitting in which a player has chips."""
    wallet = tx.wallet(request)
    round_id = wallet and rounds.open_round_of(tx.db, wallet.id)
    return round_id and row_of(tx, round_id).sitting


def open_here(tx: Transaction, request: Request, anyones: bool) -> int | None:
    """The sitting in this channel that a player is part of. With `anyones`, failing that, the newest."""
    here = [load(tx, round_id) for round_id in pending.tables_in(tx.db, request.channel)]
    theirs = [
        table
        for table in here
        if request.person.user in table.users | {each.user for each in sittings.awaited(tx, table)}
    ]
    if not (found := theirs or (here if anyones else [])):
        return None
    if not theirs:
        check_restrictions(tx, request)
    _require_channel(request, found[0])
    return found[0].row.sitting


def post_again(tx: Transaction, request: Request, sitting: int) -> View:
    """Move a table to the answer to this request, as its own message cannot be reached."""
    game = _present(tx, load(tx, sitting, request.server))
    _require_channel(request, game)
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


def _present(tx: Transaction, game: Game) -> Game:
    """The round that this one's message has come to."""
    return load(tx, rounds.last_of_sitting(tx.db, game.row.sitting))


def _sit_down(
    tx: Transaction, request: Request, pressed: Game, amount: str | Chips | None, seed: str | None
) -> View:
    """A press that is a round late counts for the next, unless it repeats one that already had a seat."""
    seated = request.person.user in pressed.users
    if seated and not isinstance(amount, str):
        return view_of(tx, pressed)

    def act() -> Game:
        if seated:
            _require_lobby(pressed)
        table = dealer.return_stakes(tx, pressed, {request.person.user}) if seated else _present(tx, pressed)
        return _join(tx, request, table, amount, seed)

    game = play_once(tx, request, act)
    return view_of(tx, game, Effect.DEALT if game.current else Effect.CHANGED)


def _join(
    tx: Transaction, request: Request, table: Game, amount: str | Chips | None, seed: str | None
) -> Game:
    """Whoever comes after the deal stakes nothing, and is waited for before the next."""
    table_bet = _table_bet(table)
    if table.row.state is not State.OPEN:
        _require_lobby(table)
    wallet = free_wallet(tx, request)
    if not sittings.has_room(tx, table, request.person.user):
        raise refusals.TableFull(table_bet)
    bet = admit(tx, request, wallet, table.settings, table_bet if amount is None else amount)
    seed = seed_for(request, seed)
    tx.show(Subject.ROUND, table.id)
    if table.current or table.row.follows:  # also if they sit down, as a restart takes the bets again
        sittings.expect(tx, table, wallet)
    if table.current:
        return table
    return sittings.go_on_if_answered(tx, dealer.seat_player(tx, table, wallet, bet, seed))


def _last_bet(tx: Transaction, request: Request, game: Game) -> Chips:
    """For someone who has not played at this table, its own amount."""
    wallet = tx.wallet(request)
    return (wallet and rounds.last_bet_in(tx.db, game.row.sitting, wallet.id)) or _table_bet(game)


def _require_channel(request: Request, game: Game) -> None:
    if not request.may_play_here(game.settings):
        raise refusals.WrongChannel(game.settings.channels)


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
