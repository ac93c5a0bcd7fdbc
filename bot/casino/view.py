"""A game as it is to be shown."""

from typing import NamedTuple

from bot.casino import grades
from bot.casino.game import Game, load
from bot.casino.house import Desk
from bot.coach.grading import Verdict
from bot.store import live
from bot.store.live import Posting


class View(NamedTuple):
    game: Game
    now: float
    deadline: float | None
    slips: tuple[Verdict | None, ...]
    """For each seat, a mistake to mention."""
    old_news: bool = False
    """A result that was asked for a second time, and need not be announced again."""


def view_of(desk: Desk, game: Game) -> View:
    waiting = live.find(desk.db, game.id) if game.at_table else None
    slips = tuple(grades.slip(desk.house, game, seat) for seat in range(len(game.players)))
    return View(game, desk.now, waiting.deadline if waiting else None, slips)


def to_paint(desk: Desk, round_id: int) -> tuple[View, Posting] | None:
    """A round's newest state and where it is shown, unless its last state has been painted."""
    shown = live.find(desk.db, round_id)
    return (view_of(desk, load(desk, round_id)), shown.posting) if shown else None


def painted(desk: Desk, round_id: int) -> None:
    """The message shows how the round ended, or never can."""
    live.remove(desk.db, round_id)
