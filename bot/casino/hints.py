"""Asking the coach about the hand in play."""

from typing import NamedTuple

from bot.casino import solo
from bot.casino.game import load
from bot.casino.grades import spot_of
from bot.casino.house import Desk, Visit
from bot.casino.players import wallet_of
from bot.casino.refusals import HintsOff, NothingToHint, NotSeated, NotYourHand
from bot.casino.view import View, view_of
from bot.coach.grading import Spot
from bot.engine.chips import Chips
from bot.engine.rules import Rules
from bot.store import rounds, wallets


class Question(NamedTuple):
    """What a hint is worked out from. The shoe, the hole card and the secret stay behind."""

    spot: Spot
    rules: Rules
    bet: Chips
    coaching: bool
    suit_letters: bool


def ask(desk: Desk, visit: Visit, round_id: int) -> Question | View:
    """The player's next decision, now marked as hinted; or the present state, if the round is over."""
    game = load(desk, round_id, visit.server)
    if (seat := game.seat_of(visit.person.user)) is None:
        raise NotSeated if game.at_table else NotYourHand
    if not game.current or game.current.finished:
        return view_of(desk, game if game.at_table else solo.present(desk, game))
    if not game.settings.hints:
        raise HintsOff
    player = game.players[seat]
    if (spot := spot_of(game.round, seat, short=player.wallet.balance < player.bet)) is None:
        raise NothingToHint
    if not game.at_table:
        solo.give_time(desk, game)
    rounds.save_moves(desk.db, game.id, player._replace(hinted=True))
    return Question(
        spot, game.sheet.rules, player.bet, bool(player.wallet.coaching), game.settings.suit_letters
    )


def set_coaching(desk: Desk, visit: Visit, on: bool) -> None:
    wallets.save(desk.db, wallet_of(desk, visit.server, visit.person)._replace(coaching=on))
