"""Dealing through a shoe for a student to count."""

from collections import Counter
from contextlib import suppress
from math import floor, trunc
from random import Random

from bot.coach.grading import Spot, follow_chart
from bot.coach.indices import hi_lo
from bot.coach.table import ValueTable
from bot.engine.cards import DECK, Card
from bot.engine.chips import CHIP
from bot.engine.round import Phase, deal
from bot.engine.rules import Move, Rules
from bot.store.drills import CountedShoe

SEATS = 3
"""As many hands as a phone shows beside the dealer's."""
PENETRATION = 0.75
"""The share of the shoe that is dealt before a shuffle."""


def next_round(rng: Random, table: ValueTable, rules: Rules, shoe: CountedShoe | None) -> CountedShoe:
    """The shoe with one more round dealt, or a fresh one if it is spent."""
    if shoe and len(shoe.seen) < PENETRATION * len(DECK) * shoe.decks:
        with suppress(IndexError):  # the end of a single deck may be too little for a long round
            return _with_round(rng, table, rules, shoe.seen)
    return _with_round(rng, table, rules, ())


def running_count(cards: tuple[Card, ...]) -> int:
    return sum(map(hi_lo, cards))


def decks_left(shoe: CountedShoe) -> float:
    """To the nearest half deck, as a player judges it by eye."""
    return max(round(2 * (shoe.decks - len(shoe.seen) / len(DECK))), 1) / 2


def true_count(shoe: CountedShoe) -> float:
    return running_count(shoe.seen) / decks_left(shoe)


def right_answers(shoe: CountedShoe) -> set[int]:
    """Schools differ on a true count's fraction: they round it, floor it or drop it. Each is right."""
    if shoe.table:
        return {running_count(shoe.seen)}
    exact = true_count(shoe)
    return {floor(exact + 0.5), floor(exact), trunc(exact)}


def _with_round(rng: Random, table: ValueTable, rules: Rules, earlier: tuple[Card, ...]) -> CountedShoe:
    left = list((Counter(DECK * rules.decks) - Counter(earlier)).elements())
    rng.shuffle(left)
    now = deal(rules, [CHIP] * min(SEATS, rules.max_seats), left)
    if now.phase is Phase.INSURANCE:
        for index in range(len(now.seats)):
            now = now.play(index, Move.DECLINE)
    while not now.finished:
        assert now.turn is not None
        seat = now.seats[now.turn]
        spot = Spot(seat.hands[seat.in_play or 0].cards, now.upcard, now.legal_moves(now.turn))
        now = now.play(now.turn, follow_chart(table, rules, spot).played)
    hands = (hand.cards for seat in now.seats for hand in seat.hands)
    return CountedShoe(rules.decks, earlier, (now.dealer, *hands))
