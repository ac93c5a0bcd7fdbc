"""What every move is worth, as a look-up. The solver fills it in; reading it needs no numpy."""

from array import array
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations_with_replacement
from math import factorial, isnan, prod
from typing import NamedTuple

from bot.engine.cards import ACE, TEN
from bot.engine.rules import Decks, Move, Rules, Soft17

VALUES = range(ACE, TEN + 1)
KEY_BITS = 5
"""A hand's key packs how many cards it holds of each value, so the order of the cards is lost."""
CARD_KEYS = {card: 1 << KEY_BITS * (card - ACE) for card in VALUES}
OPENING_MOVES = (Move.STAND, Move.HIT, Move.DOUBLE, Move.SPLIT)
LATER_MOVES = (Move.STAND, Move.HIT)
SURRENDER_VALUE = -0.5


class Variant(NamedTuple):
    """The rules that the value of a move depends on."""

    decks: Decks
    soft17: Soft17
    das: bool

    @classmethod
    def of(cls, rules: Rules) -> "Variant":
        return cls(rules.decks, rules.soft17, rules.das)


class ImpossibleHand(ValueError):
    """Bust, short of two cards, or holding more of a value than the shoe does."""


class ValueTable:
    """Average winnings on an opening bet of 1, once the peek has found nothing."""

    def __init__(self, variant: Variant, openings: "array[float]", later: "array[float]") -> None:
        """`openings` runs by first card, second card, upcard and `OPENING_MOVES`; `later` by
        `hand_keys()`, upcard and `LATER_MOVES`. NaN stands where there is no such move.
        """
        self.variant = variant
        self._openings, self._later = openings, later
        self._played = {surrender: self._value_of_play(surrender) for surrender in (False, True)}
        self._blackjack = sum(chance_of_play(variant.decks, (ACE, TEN), upcard) for upcard in VALUES)

    def values(self, hand: Sequence[int], upcard: int) -> dict[Move, float]:
        """Every move that some rules allow. An ace and a ten count as a plain 21, as after a split."""
        stored: Iterator[tuple[Move, float]]
        if len(hand) == 2:
            at = (((hand[0] - ACE) * 10 + hand[1] - ACE) * 10 + upcard - ACE) * len(OPENING_MOVES)
            stored = zip(OPENING_MOVES, self._openings[at : at + len(OPENING_MOVES)], strict=True)
        elif len(hand) > 2 and sum(hand) <= 21:
            row = bisect_left(hand_keys(), sum(map(CARD_KEYS.__getitem__, hand)))
            at = (row * 10 + upcard - ACE) * len(LATER_MOVES)
            stored = zip(LATER_MOVES, self._later[at : at + len(LATER_MOVES)], strict=True)
        else:
            raise ImpossibleHand(hand, upcard)
        values = {move: worth for move, worth in stored if not isnan(worth)}
        if not values:
            raise ImpossibleHand(hand, upcard)
        if Move.DOUBLE in values:
            values[Move.SURRENDER] = SURRENDER_VALUE
        return values

    def house_edge(self, rules: Rules) -> float:
        """The share of the first bet that best play loses on average."""
        if Variant.of(rules) != self.variant:
            raise ValueError(rules, self.variant)
        wins, per = rules.blackjack_odds
        # Either side is as likely to hold the only blackjack.
        return -(self._played[rules.surrender] + self._blackjack * (wins / per - 1))

    def _value_of_play(self, surrender: bool) -> float:
        """What the rounds with no blackjack add to the value of a round."""
        expected = 0.0
        for hand in combinations_with_replacement(VALUES, 2):
            if hand == (ACE, TEN):
                continue
            for upcard in VALUES:
                values = self.values(hand, upcard)
                if not surrender:
                    del values[Move.SURRENDER]
                expected += chance_of_play(self.variant.decks, hand, upcard) * max(values.values())
        return expected


def insurance_value(decks: int, hand: Sequence[int]) -> float:
    """For each unit of the first bet: half of it is staked at 2:1 on a ten in the hole."""
    ten = _chance_of_card(decks, TEN, (*hand, ACE))
    return ten - (1 - ten) / 2


def chance_of_play(decks: int, hand: Sequence[int], upcard: int) -> float:
    """The chance of this upcard, these cards in any order, and no dealer blackjack."""
    dealt = (*hand, upcard)
    chance = factorial(len(hand)) / prod(factorial(hand.count(card)) for card in set(hand))
    for gone, card in enumerate(dealt):
        chance *= _chance_of_card(decks, card, dealt[:gone])
    if upcard in (ACE, TEN):
        chance *= 1 - _chance_of_card(decks, ACE + TEN - upcard, dealt)
    return chance


def in_shoe(decks: int, card: int) -> int:
    """How many cards of a value a full shoe holds."""
    return decks * (16 if card == TEN else 4)


@cache
def hand_keys() -> "array[int]":
    """The key of every set of cards that is not bust, in ascending order. All tables share it."""
    hands = [(0, 0)]
    for card, step in CARD_KEYS.items():
        hands = [
            (key + held * step, points + held * card)
            for key, points in hands
            for held in range((21 - points) // card + 1)
        ]
    return array("q", sorted(key for key, _ in hands))


def _chance_of_card(decks: int, card: int, gone: Sequence[int]) -> float:
    return (in_shoe(decks, card) - gone.count(card)) / (52 * decks - len(gone))
