"""Hands worth practising."""

from random import Random

from bot.coach.grading import Spot
from bot.engine.cards import DECK, Card, total, value
from bot.engine.chips import CHIP
from bot.engine.hand import Hand
from bot.engine.rules import Rules
from bot.engine.seat import Seat

_KINDS = ("hard", "hard", "soft", "pair", "long")


def deal(rng: Random) -> tuple[Card, ...]:
    """An upcard, then a hand. Soft hands and pairs come oftener than at the table, easy hands never."""
    wanted = rng.choice(_KINDS)
    while True:
        # From a single deck, so the hand is possible under any rules.
        upcard, *hand = rng.sample(DECK, 4 if wanted == "long" else 3)
        if _kind(tuple(hand)) == wanted:
            return (upcard, *hand)


def spot(cards: tuple[Card, ...], rules: Rules) -> Spot:
    upcard, hand = cards[0], cards[1:]
    return Spot(hand, upcard, Seat(CHIP, (Hand(hand, CHIP),)).choices(rules))


def _kind(hand: tuple[Card, ...]) -> str | None:
    points, soft = total(hand)
    if len(hand) == 2 and value(hand[0]) == value(hand[1]):
        return "pair"
    if not 9 <= points <= (19 if soft else 17):
        return None
    return "long" if len(hand) > 2 else "soft" if soft else "hard"
