"""Where a round's buttons go, so that a double tap cannot stake chips.

There are always three rows, since Discord holds a message by its top or its bottom. The first is Hit,
Stand and Double. Of the other two, one is live and one is a dead spacer, and they swap whenever what is
on offer changes. So a button that stakes always lands where the spacer was.
"""

from collections.abc import Container, Sequence

from bot.casino.play.game import Game
from bot.engine.round import Phase
from bot.engine.rules import Move
from bot.screens import words
from bot.screens.screen import Action, Button, Rows, Style, button_id

FIRST_ROW = (Move.HIT, Move.STAND, Move.DOUBLE)
STYLES = {Move.HIT: Style.BLUE, Move.STAND: Style.BLUE}


def during_play(game: Game, open_moves: Container[Move], spacer: str) -> Rows:
    rules, stem = game.row.rules, _stem(game)
    offers = [Button("Hint", button_id(Action.HINT, game.id))] if game.settings.hints else []
    if game.round.phase is Phase.INSURANCE:
        price = "" if game.at_table else f" for {words.chips(game.round.seats[0].cost(Move.INSURE))}"
        offers += [_move(stem, Move.DECLINE, open_moves), _move(stem, Move.INSURE, open_moves, price)]
    else:
        offers += [_move(stem, Move.SURRENDER, open_moves)] * rules.surrender
        offers += [_move(stem, Move.SPLIT, open_moves)]
    return arrange(game, [_move(stem, move, open_moves) for move in FIRST_ROW], offers, spacer)


def after_play(game: Game, offers: Sequence[Button], spacer: str) -> Rows:
    stem = _stem(game)
    verify = Button("Verify", button_id(Action.VERIFY, game.id))
    return arrange(game, [_move(stem, move, ()) for move in FIRST_ROW], [*offers, verify], spacer)


def arrange(game: Game, first: Sequence[Button], offers: Sequence[Button], spacer: str) -> Rows:
    dead = [Button(spacer, button_id(Action.NOTHING), live=False)]
    return (first, dead, offers) if game.row.layout % 2 else (first, offers, dead)


def _stem(game: Game) -> str:
    return button_id(Action.TABLE_MOVE if game.at_table else Action.MOVE, game.id, game.step)


def _move(stem: str, move: Move, open_moves: Container[Move], suffix: str = "") -> Button:
    return Button(move.title() + suffix, f"{stem}:{move}", STYLES.get(move, Style.GREY), move in open_moves)
