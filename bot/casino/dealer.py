"""Running a round: stakes in, moves made, payouts out. Solo play and tables both go through here."""

from bot.casino import grades
from bot.casino.game import Game, deal_to
from bot.casino.house import Desk
from bot.casino.refusals import MoveUnaffordable
from bot.casino.settings import Settings
from bot.engine.chips import Chips
from bot.engine.round import Phase
from bot.engine.rules import Move
from bot.store import ledger, rounds, stats
from bot.store.forms import Decision
from bot.store.ledger import Kind
from bot.store.rounds import Player, Sheet, State
from bot.store.wallets import Wallet


def open_round(
    desk: Desk, server: int, settings: Settings, secret: bytes, table_bet: Chips | None = None, scene: int = 0
) -> Game:
    """A round with nobody in it yet. Its rules and its secret are fixed from here on."""
    round_id = rounds.next_id(desk.db, desk.house.entropy(rounds.ID_GAP_BYTES))
    state = State.OPEN if table_bet is None else State.LOBBY
    sheet = Sheet(round_id, server, state, settings.rules, secret, table_bet, scene, None, int(desk.now))
    rounds.add(desk.db, sheet)
    return Game(sheet, (), None, None, settings)


def seat_player(desk: Desk, game: Game, wallet: Wallet, bet: Chips, seed: str) -> Game:
    wallet = ledger.move(desk.db, wallet, -bet, Kind.BET, desk.now, round=game.id)
    player = Player(wallet, game.players[-1].position + 1 if game.players else 0, bet, seed)
    rounds.seat(desk.db, game.id, player)
    return game._replace(players=(*game.players, player))


def deal(desk: Desk, game: Game) -> Game:
    dealt = deal_to(desk, game.sheet, game.players)
    game = game._replace(dealt=dealt, current=dealt)
    for seat in range(len(game.players)):
        if game.affordable_moves(seat) == (Move.DECLINE,):
            game = _record(desk, game, seat, Decision(Move.DECLINE, forced=True, short=True))
    return _carry_on(desk, game, new_scene=game.at_table)


def move(desk: Desk, game: Game, seat: int, chosen: Move) -> Game:
    """Make a legal move, taking any further stake."""
    player, cost = game.players[seat], game.round.seats[seat].cost(chosen)
    balance = player.wallet.balance
    if cost > balance:
        raise MoveUnaffordable(chosen, cost, balance)
    if cost:
        wallet = ledger.move(desk.db, player.wallet, -cost, Kind(chosen), desk.now, round=game.id)
        game = game.with_player(seat, player._replace(wallet=wallet))
    moved = _record(desk, game, seat, Decision(chosen, player.hinted, short=balance < player.bet))
    return _carry_on(desk, moved, new_scene=chosen is Move.SPLIT or moved.round.phase is not game.round.phase)


def stand_idle(desk: Desk, game: Game, *, to_the_end: bool) -> Game:
    """Decline and stand for whoever is awaited: this turn only, or until the round is over."""
    awaited = game.round.phase, game.round.turn
    while not game.round.finished and (to_the_end or (game.round.phase, game.round.turn) == awaited):
        seat = next(seat for seat in range(len(game.players)) if game.round.legal_moves(seat))
        idle_move = Move.DECLINE if game.round.phase is Phase.INSURANCE else Move.STAND
        game = _record(desk, game, seat, Decision(idle_move, forced=True))
    return _carry_on(desk, game, new_scene=game.round.phase is not awaited[0])


def _record(desk: Desk, game: Game, seat: int, decision: Decision) -> Game:
    after = game.round.play(seat, decision.move)
    player = game.players[seat]
    player = player._replace(decisions=(*player.decisions, decision), hinted=False)
    rounds.save_moves(desk.db, game.id, player)
    return game.with_player(seat, player)._replace(current=after)


def _carry_on(desk: Desk, game: Game, *, new_scene: bool) -> Game:
    finished = game.round.finished
    sheet = game.sheet._replace(
        state=State.FINISHED if finished else State.OPEN, scene=game.sheet.scene + new_scene
    )
    if sheet != game.sheet:
        rounds.save(desk.db, sheet, game.round.dealer if finished else ())
        game = game._replace(sheet=sheet)
    if finished:
        for seat in range(len(game.players)):
            game = _settle(desk, game, seat)
    return game


def _settle(desk: Desk, game: Game, index: int) -> Game:
    player, seat, net = game.players[index], game.round.seats[index], game.round.net(index)
    wallet = ledger.move(desk.db, player.wallet, seat.staked + net, Kind.PAYOUT, desk.now, round=game.id)
    stats.count_round(desk.db, game.sheet.server, wallet.id, seat.staked, net, seat.hands[0].blackjack)
    graded = grades.count(desk, game, index)
    rounds.save_result(desk.db, game.id, player, [hand.cards for hand in seat.hands], net, graded=graded)
    return game.with_player(index, player._replace(wallet=wallet))
