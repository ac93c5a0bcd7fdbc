"""What every move is worth, as a look-up. The solver fills it in; reading it needs no numpy."""

from array import array
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations_with_replacement, product
from math import isnan
from operator import attrgetter
from typing import NamedTuple

from bot.coach.shoe import VALUES, Counts, chance_of_blackjack, chance_of_deal, insurance_value
from bot.engine.cards import ACE, TEN
from bot.engine.rules import Decks, Double, HoleCard, MaxHands, Move, Rules, Soft17

KEY_BITS = 5
"""A hand's key packs how many cards it holds of each value, so the order of the cards is lost."""
CARD_KEYS = {card: 1 << KEY_BITS * (card - ACE) for card in VALUES}
OPENING_MOVES = (Move.STAND, Move.HIT, Move.DOUBLE, Move.SPLIT)
LATER_MOVES = (Move.STAND, Move.HIT)
SURRENDER_VALUE = -0.5
_OPENINGS = tuple(combinations_with_replacement(VALUES, 2))


class Variant(NamedTuple):
    """The rules that the value of a move depends on."""

    decks: Decks
    soft17: Soft17
    das: bool
    hole_card: HoleCard
    double: Double
    max_hands: MaxHands
    resplit_aces: bool
    hit_split_aces: bool

    @classmethod
    def of(cls, rules: Rules) -> "Variant":
        return cls._make(_VARIANT_RULES(rules))

    @property
    def peeks(self) -> bool:
        return self.hole_card == "peek"

    def most_hands(self, pair: int) -> int:
        """How many hands a pair of this value can be split into."""
        return 2 if pair == ACE and not self.resplit_aces else self.max_hands


_VARIANT_RULES = attrgetter(*Variant._fields)


class ImpossibleHand(ValueError):
    """Bust, short of two cards, or holding more of a value than the shoe does."""


class ValueTable:
    """Average winnings on an opening bet of 1, once any peek has found nothing.

    With no hole card there is no peek, so they include the dealer's blackjack.
    """

    def __init__(
        self, variant: Variant, shoe: Counts, openings: "array[float]", later: "array[float]"
    ) -> None:
        """`openings` runs by first card, second card, upcard and `OPENING_MOVES`; `later` by
        `hand_keys()`, upcard and `LATER_MOVES`. NaN stands where there is no such move.
        """
        self.variant, self.shoe = variant, shoe
        self._openings, self._later = openings, later
        self._played = self._values_of_play()
        self._lone_blackjack = sum(
            chance_of_deal(shoe, (ACE, TEN), upcard) * (1 - chance_of_blackjack(shoe, (ACE, TEN), upcard))
            for upcard in VALUES
        )
        self.insurance_gain = sum(
            chance_of_deal(shoe, hand, ACE) * max(insurance_value(shoe, hand), 0) for hand in _OPENINGS
        )
        """What insuring adds to a round, if it is done only where it pays. From a full shoe it never does."""

    def values(self, hand: Sequence[int], upcard: int) -> dict[Move, float]:
        """Every move that the variant allows. An ace and a ten count as a plain 21, as after a split."""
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
        if len(hand) == 2 and Move.HIT in values and self.variant.peeks:
            values[Move.SURRENDER] = SURRENDER_VALUE
        return values

    def house_edge(self, rules: Rules) -> float:
        """The share of the first bet that best play loses on average."""
        if Variant.of(rules) != self.variant:
            raise ValueError(rules, self.variant)
        wins, per = rules.blackjack_odds
        # Either side is as likely to hold the only blackjack. With no peek, play has counted the dealer's.
        blackjacks = self._lone_blackjack * (wins / per - self.variant.peeks)
        return -(self._played[rules.surrender] + blackjacks + self.insurance_gain)

    def chance_of_play(self, hand: Sequence[int], upcard: int) -> float:
        """The chance of this upcard and these cards in any order, with no blackjack found by a peek."""
        ended = chance_of_blackjack(self.shoe, hand, upcard) if self.variant.peeks else 0
        return chance_of_deal(self.shoe, hand, upcard) * (1 - ended)

    def _values_of_play(self) -> dict[bool, float]:
        """What the rounds with a move add to the value of a round, without surrender and with it."""
        played = {False: 0.0, True: 0.0}
        for hand, upcard in product(_OPENINGS, VALUES):
            if hand != (ACE, TEN) and (chance := self.chance_of_play(hand, upcard)):
                values = self.values(hand, upcard)
                played[True] += chance * max(values.values())
                values.pop(Move.SURRENDER, None)
                played[False] += chance * max(values.values())
        return played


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
