"""How often things happen from a spot, to say why a move is right."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from bot.coach.grading import Spot
from bot.coach.shoe import VALUES, in_shoe
from bot.engine.cards import ACE, TEN, count, value
from bot.engine.rules import Rules

_BUST, _BLACKJACK = 0, 22
"""Two ends of a dealer's hand, numbered so that they compare with a total as they should."""


class Chances(NamedTuple):
    dealer_busts: float
    dealer_blackjack: float
    """Nothing, once the dealer has peeked."""
    standing_wins: float
    standing_loses: float
    card_busts: float
    """This and the next two are for taking exactly one more card."""
    card_wins: float
    card_loses: float


def chances(rules: Rules, spot: Spot) -> Chances:
    """The dealer's figures go by the upcard alone, so that a student meets the same ones each time."""
    hand, upcard = [value(card) for card in spot.hand], value(spot.upcard)
    ends = _dealer_ends(rules.decks, rules.soft17 == "hit", rules.hole_card == "peek", upcard)
    busts = wins = loses = 0.0
    for card, chance in _next_card(rules.decks, (upcard, *hand)).items():
        if (points := count((*hand, card)).points) > 21:
            busts += chance
        else:
            wins += chance * _below(ends, points)
            loses += chance * (1 - _below(ends, points + 1))
    held = count(hand).points
    standing = _below(ends, held), 1 - _below(ends, held + 1)
    return Chances(ends[_BUST], ends.get(_BLACKJACK, 0), *standing, busts, wins, busts + loses)


def _below(ends: Mapping[int, float], points: int) -> float:
    return sum(chance for end, chance in ends.items() if end < points)


def _next_card(decks: int, gone: tuple[int, ...]) -> dict[int, float]:
    left = {card: in_shoe(decks, card) - gone.count(card) for card in VALUES}
    return {card: there / (52 * decks - len(gone)) for card, there in left.items() if there}


@cache  # 200 small answers at most
def _dealer_ends(decks: int, hits_soft_17: bool, peeks: bool, upcard: int) -> Mapping[int, float]:
    ends: defaultdict[int, float] = defaultdict(float)
    drawing: dict[tuple[int, ...], float] = {(upcard,): 1.0}
    while drawing:
        drawn: defaultdict[tuple[int, ...], float] = defaultdict(float)
        for hand, reached in drawing.items():
            for card, chance in _next_card(decks, hand).items():
                drawn[tuple(sorted((*hand, card)))] += reached * chance
        drawing = {}
        for hand, reached in drawn.items():
            points, soft = count(hand)
            if points < 17 or (points == 17 and soft and hits_soft_17):
                drawing[hand] = reached
            else:
                ends[_BLACKJACK if hand == (ACE, TEN) else _BUST if points > 21 else points] += reached
    in_play = 1 - ends.pop(_BLACKJACK, 0) if peeks else 1
    return {end: chance / in_play for end, chance in ends.items()}
