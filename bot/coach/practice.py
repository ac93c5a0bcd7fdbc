"""Hands worth practising."""

from itertools import combinations_with_replacement
from random import Random

from bot.coach.chart import HandKind, Holding
from bot.coach.grading import Spot
from bot.coach.shoe import VALUES
from bot.engine.cards import DECK, Card, count, total, value
from bot.engine.chips import CHIP
from bot.engine.hand import Hand
from bot.engine.rules import Rules
from bot.engine.seat import Seat

# A kind of hand, or None for either total, and how many cards it has.
_SHAPES: dict[HandKind | None, tuple[tuple[HandKind | None, int], ...]] = {
    None: ((HandKind.HARD, 2), (HandKind.HARD, 2), (HandKind.SOFT, 2), (HandKind.PAIR, 2), (None, 3)),
    HandKind.HARD: ((HandKind.HARD, 2),) * 4 + ((HandKind.HARD, 3),),
    HandKind.SOFT: ((HandKind.SOFT, 2),) * 4 + ((HandKind.SOFT, 3),),
    HandKind.PAIR: ((HandKind.PAIR, 2),),
}


def deal(rng: Random, only: HandKind | None = None) -> tuple[Card, ...]:
    """An upcard, then a hand. Soft hands and pairs come oftener than at the table, easy totals never."""
    wanted, size = rng.choice(_SHAPES[only])
    if wanted is HandKind.PAIR:
        # Drawn from a deck, two pairs in three would be tens.
        return deal_cell(rng, Holding(wanted, rng.choice(VALUES)), value(rng.choice(DECK)))
    while True:
        # From a single deck, so the hand is possible under any rules.
        upcard, *hand = rng.sample(DECK, 1 + size)
        if (kind := _kind(tuple(hand))) and wanted in (kind, None):
            return (upcard, *hand)


def deal_cell(rng: Random, holding: Holding, upcard: int, *, long: bool = False) -> tuple[Card, ...]:
    """Cards for one cell of the chart. A total has three if `long`, or if two cannot make it."""
    values: tuple[int, ...] = (upcard, holding.number, holding.number)
    if holding.kind is not HandKind.PAIR:
        hands = (_making(holding, size) for size in ((3, 2) if long else (2, 3)))
        hand = rng.choice(next(filter(None, hands)))
        values = (upcard, *rng.sample(hand, len(hand)))
    deck = rng.sample(DECK, len(DECK))
    of_value = {each: [card for card in deck if value(card) == each] for each in values}
    return tuple(of_value[each].pop() for each in values)


def spot(cards: tuple[Card, ...], rules: Rules) -> Spot:
    upcard, hand = cards[0], cards[1:]
    return Spot(hand, upcard, Seat(CHIP, (Hand(hand, CHIP),)).choices(rules))


def _kind(hand: tuple[Card, ...]) -> HandKind | None:
    points, soft = total(hand)
    if len(hand) == 2 and value(hand[0]) == value(hand[1]):
        return HandKind.PAIR
    if not 9 <= points <= (19 if soft else 17):
        return None
    return HandKind.SOFT if soft else HandKind.HARD


def _making(holding: Holding, size: int) -> list[tuple[int, ...]]:
    return [
        hand
        for hand in combinations_with_replacement(VALUES, size)
        if count(hand) == (holding.number, holding.kind is HandKind.SOFT) and (size > 2 or hand[0] != hand[1])
    ]
