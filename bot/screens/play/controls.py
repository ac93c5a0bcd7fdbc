"""Where a round's buttons go, so that a double tap cannot stake chips.

There are always three rows, since Discord holds a message by its top or its bottom. The first is Hit,
Stand and Double. Of the other two, one is live and one is a dead spacer, and they swap whenever what is
on offer changes. So a button that stakes always lands where the spacer was.
"""

from collections.abc import Container, Sequence

from bot.casino.play.views import View
from bot.engine.rules import Move
from bot.screens import words
from bot.screens.screen import Action, Button, Rows, Style, button_id

FIRST_ROW = (Move.HIT, Move.STAND, Move.DOUBLE)
STYLES = {Move.HIT: Style.BLUE, Move.STAND: Style.BLUE}


def during_play(view: View, open_moves: Container[Move], spacer: str) -> Rows:
    rules, stem = view.rules, _stem(view)
    offers = [Button("Hint", button_id(Action.HINT, view.id))] if view.settings.hints else []
    if view.insuring:
        price = "" if view.shared else f" for {words.chips(view.seats[0].bet // 2)}"
        offers += [_move(stem, Move.DECLINE, open_moves), _move(stem, Move.INSURE, open_moves, price)]
    else:
        offers += [_move(stem, Move.SURRENDER, open_moves)] * rules.surrender
        offers += [_move(stem, Move.SPLIT, open_moves)]
    return arrange(view, [_move(stem, move, open_moves) for move in FIRST_ROW], offers, spacer)


def after_play(view: View, offers: Sequence[Button], spacer: str) -> Rows:
    stem = _stem(view)
    verify = Button("Verify", button_id(Action.VERIFY, view.id))
    return arrange(view, [_move(stem, move, ()) for move in FIRST_ROW], [*offers, verify], spacer)


def arrange(view: View, first: Sequence[Button], offers: Sequence[Button], spacer: str) -> Rows:
    dead = [Button(spacer, button_id(Action.NOTHING), live=False)]
    return (first, dead, offers) if view.layout % 2 else (first, offers, dead)


def _stem(view: View) -> str:
    return button_id(Action.TABLE_MOVE if view.shared else Action.MOVE, view.id, view.step)


def _move(stem: str, move: Move, open_moves: Container[Move], suffix: str = "") -> Button:
    return Button(move.title() + suffix, f"{stem}:{move}", STYLES.get(move, Style.GREY), move in open_moves)
