"""A game as it is to be shown."""

from typing import NamedTuple

from bot.casino.coaching import grades
from bot.casino.play.game import Game, load
from bot.casino.transaction import Transaction
from bot.coach.grading import Verdict
from bot.model.request import Posting
from bot.store import pending


class View(NamedTuple):
    game: Game
    now: float
    deadline: float | None
    tips: tuple[Verdict | None, ...]
    """For each seat, a mistake to mention."""
    old_news: bool = False
    """A result that was asked for a second time, and need not be announced again."""


def view_of(tx: Transaction, game: Game) -> View:
    waiting = pending.find(tx.db, game.id) if game.at_table else None
    tips = tuple(grades.tip(tx.house, game, seat) for seat in range(len(game.players)))
    return View(game, tx.now, waiting.deadline if waiting else None, tips)


def to_paint(tx: Transaction, round_id: int) -> tuple[View, Posting] | None:
    """A round's newest state and where it is shown, unless its last state has been painted."""
    shown = pending.find(tx.db, round_id)
    return (view_of(tx, load(tx, round_id)), shown.posting) if shown else None


def painted(tx: Transaction, round_id: int) -> None:
    """The message shows how the round ended, or never can."""
    pending.remove(tx.db, round_id)
