"""A shoe as the coach sees it: how many cards of each value it holds, and the chances that follow."""

from collections.abc import Sequence
from math import factorial, prod
from typing import TypeAlias

from bot.engine.cards import ACE, TEN

VALUES = range(ACE, TEN + 1)

Counts: TypeAlias = tuple[float, ...]
"""Aces first and tens last. Only the average shoe behind an index has fractions."""


def in_shoe(decks: int, card: int) -> int:
    """How many cards of a value a full shoe holds."""
    return decks * (16 if card == TEN else 4)


def full_shoe(decks: int) -> Counts:
    return tuple(in_shoe(decks, card) for card in VALUES)


def without(shoe: Counts, cards: Sequence[int]) -> Counts:
    return tuple(held - cards.count(card) for card, held in zip(VALUES, shoe, strict=True))


def could_run_out(shoe: Counts, hands: int) -> bool:
    """Whether a round that is dealt from this shoe, and split into so many hands, might want one card more.

    With aces as 1, a finished hand holds at most 30 points. Before the round's last draw, the last hand
    and the dealer hold at most 20 each, or 21 and 16.
    """
    return sum(card * held for card, held in zip(VALUES, shoe, strict=True)) <= 30 * (hands - 1) + 40


def chance_of_deal(shoe: Counts, hand: Sequence[int], upcard: int) -> float:
    """The chance of this upcard, and of these cards in any order."""
    dealt = (*hand, upcard)
    orders = factorial(len(hand)) / prod(factorial(hand.count(card)) for card in set(hand))
    return orders * prod(_chance_of_card(shoe, card, dealt[:gone]) for gone, card in enumerate(dealt))


def chance_of_blackjack(shoe: Counts, hand: Sequence[int], upcard: int) -> float:
    """The dealer's, once these cards are dealt."""
    return _chance_of_card(shoe, ACE + TEN - upcard, (*hand, upcard)) if upcard in (ACE, TEN) else 0.0


def insurance_value(shoe: Counts, hand: Sequence[int]) -> float:
    """For each unit of the first bet: half of it is staked at 2:1 on a dealer's blackjack."""
    return 1.5 * chance_of_blackjack(shoe, hand, ACE) - 0.5


def _chance_of_card(shoe: Counts, card: int, gone: Sequence[int]) -> float:
    return (shoe[card - ACE] - gone.count(card)) / (sum(shoe) - len(gone))
