"""Running a round: stakes in, moves made, payouts out. Solo play and tables both go through here."""

from collections.abc import Container

from bot.casino.game import Game, deal_to
from bot.casino.kinds import SOLO, KindRules
from bot.casino.play import grades, newcomers, seasons, stacks
from bot.casino.transaction import Subject, Transaction
from bot.engine.chips import Chips
from bot.engine.round import Phase, Round
from bot.engine.rules import Move
from bot.model.refusals import MoveUnaffordable
from bot.model.settings import Settings
from bot.store import ledger, pending, rounds, stats, tournaments
from bot.store.encoding import Decision
from bot.store.rounds import Player, RoundRow, State
from bot.store.wallets import Scope, Wallet

_STAKES = {Move.DOUBLE: ledger.Kind.DOUBLE, Move.SPLIT: ledger.Kind.SPLIT, Move.INSURE: ledger.Kind.INSURE}


def open_round(
    tx: Transaction,
    kind: KindRules,
    scope: Scope,
    settings: Settings,
    secret: bytes,
    language: str,
    *,
    table_bet: Chips | None = None,
    private: bool = False,
    day: int | None = None,
) -> Game:
    """A round with nobody in it yet. Its rules and its secret are fixed from here on."""
    round_id = rounds.next_id(tx.db, tx.house.entropy(rounds.ID_GAP_BYTES))
    row = RoundRow(
        round_id,
        kind.name,
        scope,
        kind.first_state,
        settings.rules,
        secret,
        int(tx.now),
        table_bet,
        day=day,
        language=language,
        private=private,
    )
    rounds.add(tx.db, row)
    return Game(row, (), (), None, settings)


def seat_player(tx: Transaction, game: Game, wallet: Wallet, bet: Chips, seed: str) -> Game:
    wallet = ledger.move(tx.db, wallet, -bet, ledger.Kind.BET, tx.now, round=game.id)
    player = Player(wallet, game.players[-1].position + 1 if game.players else 0, bet, seed)
    rounds.seat(tx.db, game.id, player)
    return game._replace(players=(*game.players, player))


def return_stakes(tx: Transaction, lobby: Game, users: Container[int | None]) -> Game:
    staying = []
    for player in lobby.players:
        if player.wallet.user in users:
            rounds.unseat(tx.db, lobby.id, player)
            ledger.move(tx.db, player.wallet, player.bet, ledger.Kind.REFUND, tx.now, round=lobby.id)
            tx.show(Subject.ROUND, lobby.id)
        else:
            staying.append(player)
    return lobby._replace(players=tuple(staying))


def unseat(tx: Transaction, lobby: Game, users: Container[int | None]) -> Game:
    """Return these users' stakes. A table's first lobby closes when its last player leaves."""
    left = return_stakes(tx, lobby, users)
    emptied = lobby.players and not left.players
    return close_lobby(tx, left) if emptied and not lobby.row.follows else left


def close_lobby(tx: Transaction, lobby: Game) -> Game:
    closed = return_stakes(tx, lobby, lobby.users)._replace(row=lobby.row._replace(state=State.CLOSED))
    rounds.save(tx.db, closed.row)
    pending.set_clock(tx.db, lobby.id, None)
    tx.show(Subject.ROUND, lobby.id)
    return closed


def deal(tx: Transaction, game: Game) -> Game:
    game = game._replace(current=deal_to(tx, game.row, game.players))
    for seat in range(len(game.players)):
        if game.affordable_moves(seat) == (Move.DECLINE,):
            game = _record(tx, game, seat, Decision(Move.DECLINE, forced=True, short=True))
    return _carry_on(tx, game)


def move(tx: Transaction, game: Game, seat: int, chosen: Move) -> Game:
    """Make a legal move, taking any further stake."""
    player, cost = game.players[seat], game.round.seats[seat].cost(chosen)
    balance = player.wallet.balance
    require_chips(game, seat, chosen)
    if cost:
        wallet = ledger.move(tx.db, player.wallet, -cost, _STAKES[chosen], tx.now, round=game.id)
        game = game.with_player(seat, player._replace(wallet=wallet))
    moved = _record(tx, game, seat, Decision(chosen, player.hinted, short=balance < player.bet))
    return _carry_on(tx, moved)


def require_chips(game: Game, seat: int, chosen: Move) -> None:
    cost, balance = game.round.seats[seat].cost(chosen), game.players[seat].wallet.balance
    if cost > balance:
        raise MoveUnaffordable(chosen, cost, balance)


def play_idle(tx: Transaction, game: Game) -> Game:
    """Move for whoever is awaited: all who have not answered insurance, or the seat whose turn it is."""
    awaited = game.round.phase, game.round.turn
    while (game.round.phase, game.round.turn) == awaited:
        seat = next(seat for seat in range(len(game.players)) if game.round.legal_moves(seat))
        game = _record(tx, game, seat, Decision(_idle_move(game.round, seat), forced=True))
    return _carry_on(tx, game)


def _idle_move(now: Round, index: int) -> Move:
    """Take a card only where it cannot hurt, and stake nothing."""
    if now.phase is Phase.INSURANCE:
        return Move.DECLINE
    seat = now.seats[index]
    points, soft = seat.hands[seat.in_play or 0].total
    return Move.HIT if points <= (17 if soft else 11) and Move.HIT in now.legal_moves(index) else Move.STAND


def note_choice(tx: Transaction, game: Game, seat: int, chosen: Move | None) -> Game:
    player = game.players[seat]._replace(chosen=chosen)
    rounds.save_moves(tx.db, game.id, player)
    return game.with_player(seat, player)


def _record(tx: Transaction, game: Game, seat: int, decision: Decision) -> Game:
    after = game.round.play(seat, decision.move)
    player = game.players[seat]
    player = player._replace(decisions=(*player.decisions, decision), hinted=False, chosen=None)
    rounds.save_moves(tx.db, game.id, player)
    return game.with_player(seat, player)._replace(past=(*game.past, (seat, game.round)), current=after)


def _carry_on(tx: Transaction, game: Game) -> Game:
    finished = game.round.finished
    if (state := State.FINISHED if finished else State.OPEN) is not game.row.state:
        game = game._replace(row=game.row._replace(state=state))
        rounds.save(tx.db, game.row, game.round.dealer if finished else ())
    if finished:
        for seat in range(len(game.players)):
            game = _settle(tx, game, seat)
        if game.kind.run_by_house:
            stacks.after_final_round(tx, game.row.scope.tournament)
    return game


def _settle(tx: Transaction, game: Game, index: int) -> Game:
    player, seat, net = game.players[index], game.round.seats[index], game.round.net(index)
    wallet = ledger.move(tx.db, player.wallet, seat.staked + net, ledger.Kind.PAYOUT, tx.now, round=game.id)
    game, graded = game.with_player(index, player._replace(wallet=wallet)), True
    if game.kind.counts_in_stats:
        stats.count_round(tx.db, game.row.scope.server, wallet.id, seat.staked, net, seat.hands[0].blackjack)
        marks = grades.count(tx, game, index)
        seasons.count_round(tx, game, wallet, net, marks)
        graded = marks is not None
        if game.kind is SOLO:
            game = newcomers.introduce(tx, game, marks)
    else:
        tournaments.note_chips(tx.db, wallet.id, wallet.balance)
        tx.show(Subject.BOARD, game.row.scope.tournament)
    rounds.save_result(tx.db, game.id, player, [hand.cards for hand in seat.hands], net, graded=graded)
    return game
