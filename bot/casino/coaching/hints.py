"""Asking the coach about the hand in play."""

from typing import NamedTuple

from bot.casino.game import load
from bot.casino.play import clocks, grades
from bot.casino.play.grades import spot_of
from bot.casino.play.views import View, present
from bot.casino.transaction import Transaction
from bot.coach.grading import Spot
from bot.engine.chips import Chips
from bot.engine.rules import Rules
from bot.model.refusals import HintsOff, NothingToDecide
from bot.model.request import Request
from bot.store import rounds


class HintQuestion(NamedTuple):
    """What a hint is worked out from. The shoe, the hole card and the secret stay behind."""

    spot: Spot
    rules: Rules
    bet: Chips
    coaching: bool
    marked: int | None
    """Which of the seat's moves now counts as hinted; None if it did already."""


def ask(tx: Transaction, request: Request, round_id: int) -> HintQuestion | View:
    """The player's next decision, now marked as hinted; or the present state, if the round is over."""
    game = load(tx, round_id, request.server)
    seat = game.own_seat(request)
    if not game.current or game.current.finished:
        return present(tx, request, round_id)
    if not (game.settings.hints and game.kind.hints):
        raise HintsOff
    player = game.players[seat]
    if (spot := spot_of(game.round, seat, short=player.wallet.balance < player.bet)) is None:
        raise NothingToDecide
    clocks.renew(tx, game)
    rounds.save_moves(tx.db, game.id, player._replace(hinted=True))
    marked = None if player.hinted else len(player.decisions)
    return HintQuestion(spot, game.row.rules, player.bet, grades.gets_tips(game, seat), marked)


def take_back(tx: Transaction, request: Request, round_id: int, marked: int) -> None:
    """The hint never arrived, so its move is the player's own, even if they have made it since."""
    game = load(tx, round_id, request.server)
    seat = game.own_seat(request)
    player = game.players[seat]
    if marked == len(player.decisions):
        player = player._replace(hinted=False)
    else:
        made = list(player.decisions)
        made[marked] = made[marked]._replace(hinted=False)
        player = player._replace(decisions=tuple(made))
        grades.unhint(tx, game, seat, marked)
    rounds.save_moves(tx.db, game.id, player)
