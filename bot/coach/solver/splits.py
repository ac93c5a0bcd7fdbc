"""Splits, counting every card that the split hands take from the shoe.

Each hand plays as the same cards would unsplit, and a new pair is always split again. What other
hands draw when they hit does not change a hand's average, so all that matters of them is how many
of their second cards matched the pair and how many did not. By inclusion and exclusion, a split is
therefore a sum of whole multiples of one hand's value, with 0 to 4 more cards of the pair's rank gone.
"""

from collections.abc import Iterator, Sequence
from math import comb
from typing import NamedTuple

import numpy as np

from bot.coach.solver.dealer import Dealer
from bot.coach.solver.hands import CARDS, STEPS, Flags, Floats, Hands, Ints
from bot.coach.solver.unsplit import Weights
from bot.coach.table import Variant
from bot.engine.cards import ACE

_UNMATCHED, _MATCHED = 0, 1
"""The two kinds of split hand, by whether its second card makes a pair again."""


class Draws(NamedTuple):
    """Sets of cards gone from the shoe, the hand's total with each, and how often each counts by upcard."""

    keys: Ints
    points: Ints
    times: Floats


def split_winnings(
    hands: Hands, dealer: Dealer, weights: Weights, variant: Variant, pairs: Sequence[int]
) -> Floats:
    """By pair, of these card values, and upcard: the weight of a split's payouts less that of its stakes."""
    hits = (weights.hit > weights.stand) & (hands.points < 21)[:, None]
    doubles = 2 * weights.one_card - weights.stake > np.maximum(weights.stand, weights.hit)
    doubles &= hands.doubling(variant.double)[:, None] & variant.das
    stakes, stands = [], []
    for pair in pairs:
        draws = pair != ACE or variant.hit_split_aces
        staked, stood = _play(hands, pair - ACE, hits & draws, doubles & draws)
        multiples = _multiples(variant.most_hands(pair))
        stakes.append(_over_all_hands(hands, pair - ACE, staked, multiples))
        stands.append(_over_all_hands(hands, pair - ACE, stood, multiples))

    # One call for all pairs, as it shares work between like sets of cards.
    keys, points, times = map(np.concatenate, zip(*stands, strict=True))
    ends = np.cumsum([len(terms.keys) for terms in stands])
    payouts = np.split(times * dealer.stand(keys, points), ends[:-1])
    return np.array(
        [
            payout.sum(axis=0) - (staked.times * dealer.stake(staked.keys)).sum(axis=0)
            for payout, staked in zip(payouts, stakes, strict=True)
        ]
    )


def _play(hands: Hands, pair: int, hits: Flags, doubles: Flags) -> tuple[Floats, Floats]:
    """By hand, kind and upcard: the stake put on each opening, and the stake times the orders that stand."""
    openings = hands.openings[pair]
    starts = np.zeros((len(hands), 2, len(CARDS)))
    starts[openings, np.where(pair == CARDS, _MATCHED, _UNMATCHED)] = 1
    doubled = starts * doubles[:, None]
    stood = hands.orders(starts - doubled, hits[:, None]) * ~hits[:, None]
    for opening in openings:
        made = hands.after[opening]
        stood[made[made < len(hands)]] += 2 * doubled[opening]
    return starts + doubled, stood


def _over_all_hands(hands: Hands, pair: int, one_hand: Floats, multiples: Floats) -> Draws:
    """Turn a sum for one split hand into the sum for all, by taking more of the pair from the shoe."""
    rows = np.flatnonzero(one_hand.any(axis=(1, 2)))
    elsewhere = 1 + np.arange(len(multiples))
    keys = hands.keys[rows, None] + elsewhere * STEPS[pair]
    times = multiples @ one_hand[rows]
    return Draws(keys.ravel(), hands.points[rows].repeat(len(multiples)), times.reshape(-1, len(CARDS)))


def _multiples(most_hands: int) -> Floats:
    """By further pair cards gone and kind: how many times one hand counts towards the whole split."""
    turns = list(_turns(most_hands))
    multiples = np.zeros((1 + max(matched + unmatched for matched, unmatched in turns), 2))
    for matched, unmatched in turns:
        full = 2 + matched == most_hands
        # While there is room, a hand that matches is split and counted at later turns.
        hands = [most_hands - unmatched] * 2 if full else [1, 0]
        # An unmatched card is any card, which changes nothing on average, less a matched one.
        for more in range(unmatched + 1):
            multiples[matched + more] += (-1) ** more * comb(unmatched, more) * np.array(hands)
    return multiples


def _turns(most_hands: int, matched: int = 0, unmatched: int = 0) -> Iterator[tuple[int, int]]:
    """Each run of second cards after which a hand still awaits its own, until no more can be split."""
    if unmatched < 2 + matched:
        yield matched, unmatched
        if 2 + matched < most_hands:
            yield from _turns(most_hands, matched + 1, unmatched)
            yield from _turns(most_hands, matched, unmatched + 1)
