"""Computes a table of values with numpy, so only a worker imports it. docs/coach.md has the method.

A *weight* here is a payout times the chance of what leads to it: the player's cards in one given
order, the upcard, and no dealer blackjack. Payouts include the stake, so a bust weighs nothing and
a draw weighs the plain sum of the hands that it can make.
"""

from array import array

import numpy as np

from bot.coach.solver.dealer import Dealer
from bot.coach.solver.hands import CARDS, Floats, all_hands
from bot.coach.solver.splits import split_winnings
from bot.coach.solver.unsplit import weigh_moves
from bot.coach.table import ValueTable, Variant


def solve(variant: Variant) -> ValueTable:
    hands = all_hands()
    dealer = Dealer(hands, variant.decks, variant.soft17)
    weights = weigh_moves(hands, dealer)
    # Dividing by NaN marks the hands that this shoe cannot deal.
    chance = np.where(weights.chance > 0, weights.chance, np.nan)
    chance_below_21 = np.where(hands.points[:, None] < 21, chance, np.nan)

    stand = weights.stand / chance - 1
    hit = weights.hit / chance_below_21 - 1
    double = 2 * (weights.one_card / chance_below_21 - 1)
    split = np.full_like(stand, np.nan)
    pairs = hands.openings[CARDS, CARDS]
    split[pairs] = split_winnings(hands, dealer, weights, variant.das) / chance[pairs]

    openings = np.stack([move[hands.openings] for move in (stand, hit, double, split)], axis=-1)
    # Single precision halves the table and errs by under 1e-7. The house edge rests on the openings alone.
    return ValueTable(variant, _packed("d", openings), _packed("f", np.stack([stand, hit], axis=-1)))


def _packed(typecode: str, values: Floats) -> "array[float]":
    return array(typecode, values.astype(typecode).tobytes())
