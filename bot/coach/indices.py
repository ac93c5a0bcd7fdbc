"""The Hi-Lo count, and the true counts at which the best-known plays change.

`solver/break_even.py` finds them, with numpy. The bot gets them from its coach.
"""

from itertools import combinations
from typing import NamedTuple

from bot.coach.chart import HandKind, Holding
from bot.engine.cards import ACE, TEN, Card, Total, value
from bot.engine.rules import Move, Rules, may_double

FARTHEST = 20
"""No index is sought past this true count, either way."""


class Play(NamedTuple):
    hand: Holding | None
    """None for insurance, which is the same for any hand."""
    upcard: int
    at_or_above: Move
    below: Move


class Index(NamedTuple):
    """A `Play`, with the true count at which its two moves are worth the same."""

    hand: Holding | None
    upcard: int
    at_or_above: Move
    below: Move
    index: float  # type: ignore[assignment]  # the game's word, though a tuple has a method of that name
    """To one decimal place."""

    def move_at(self, true_count: float) -> Move:
        return self.at_or_above if true_count >= self.index else self.below


def _hard(points: int, upcard: int, at_or_above: Move) -> Play:
    return Play(Holding(HandKind.HARD, points), upcard, at_or_above, Move.HIT)


PLAYS = (
    Play(None, ACE, Move.INSURE, Move.DECLINE),
    _hard(16, TEN, Move.STAND),
    _hard(15, TEN, Move.STAND),
    Play(Holding(HandKind.PAIR, TEN), 5, Move.SPLIT, Move.STAND),
    Play(Holding(HandKind.PAIR, TEN), 6, Move.SPLIT, Move.STAND),
    _hard(10, TEN, Move.DOUBLE),
    _hard(12, 3, Move.STAND),
    _hard(12, 2, Move.STAND),
    _hard(11, ACE, Move.DOUBLE),
    _hard(9, 2, Move.DOUBLE),
    _hard(10, ACE, Move.DOUBLE),
    _hard(9, 7, Move.DOUBLE),
    _hard(16, 9, Move.STAND),
    _hard(13, 2, Move.STAND),
    _hard(12, 4, Move.STAND),
    _hard(12, 5, Move.STAND),
    _hard(12, 6, Move.STAND),
    _hard(13, 3, Move.STAND),
    _hard(14, TEN, Move.SURRENDER),
    _hard(15, TEN, Move.SURRENDER),
    _hard(15, 9, Move.SURRENDER),
    _hard(15, ACE, Move.SURRENDER),
)
"""Don Schlesinger's Illustrious 18, and then his Fab 4."""


def hi_lo(card: Card) -> int:
    """What a card adds to the running count."""
    return hi_lo_of_value(value(card))


def hi_lo_of_value(card: int) -> int:
    return -1 if card in (ACE, TEN) else int(card <= 6)


def openings(hand: Holding | None) -> list[tuple[int, int]]:
    """The values of the two cards that can stand for a play's hand. None of them is a blackjack."""
    if hand and hand.kind is HandKind.PAIR:
        return [(hand.number, hand.number)]
    unpaired = combinations(range(2, TEN + 1), 2)
    return [cards for cards in unpaired if hand is None or sum(cards) == hand.number]


def plays_under(rules: Rules) -> list[Play]:
    """Those that the rules allow."""
    return [play for play in PLAYS if _allowed(play, rules)]


def _allowed(play: Play, rules: Rules) -> bool:
    if play.hand and play.at_or_above is Move.DOUBLE:
        return may_double(rules.double, Total(play.hand.number, soft=False))
    return rules.surrender or play.at_or_above is not Move.SURRENDER
