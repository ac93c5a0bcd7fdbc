"""Holding what a player is shown of a round against the model."""

from bot.chat.round_messages import round_screen
from tests.simulation.drawing import check_limits
from tests.simulation.model.books import RULES
from tests.simulation.model.verdicts import same

_MOVES = {"hit", "stand", "double", "split", "surrender", "insure", "decline"}


def check(view, expected):
    game = view.game
    row, cards = game.row, expected.cards
    same(
        "the round's id, state, rules and secret",
        (row.id, row.state, {rule: getattr(row.rules, rule) for rule in RULES}, row.secret),
        (expected.id, expected.state, expected.rules, expected.secret),
    )
    same(
        "the players, their balances, bets and seeds",
        [(each.wallet.user, each.wallet.balance, each.bet, each.seed) for each in game.players],
        [(seat.purse.user, seat.purse.chips, seat.bet, seat.seed) for seat in expected.seats],
    )
    if cards:
        same("the dealer's cards", list(game.round.dealer), cards.dealer)
        same(
            "the hands",
            [[list(each.cards) for each in seat.hands] for seat in game.round.seats],
            [[each.cards for each in seat.hands] for seat in expected.seats],
        )
    _check_screen(round_screen(view), expected)


def promise(purse, commitment):
    """A commitment that has been shown must stand until its secret has dealt."""
    same("the next deal's commitment", commitment, purse.promised or commitment)
    purse.promised, purse.withdrawn, purse.may_be_stopped = commitment, False, False


def _check_screen(screen, expected):
    check_limits(screen)
    labels = {button.label.split()[0].lower() for row in screen.rows for button in row if button.live}
    same("the moves on offer", labels & _MOVES, set(_on_offer(expected)))
    dead = {button.label for row in screen.rows for button in row if not button.live}
    same("dead buttons", dead - ({"Hit", "Stand", "Double"} if expected.state == "open" else set()), set())


def _on_offer(expected):
    """A table's buttons are everyone's."""
    return [move for seat in expected.seats for move in expected.affordable(seat)] if expected.cards else []
