"""Stand, hit and double, worked back from 21."""

from typing import NamedTuple

import numpy as np

from bot.coach.solver.dealer import Dealer
from bot.coach.solver.hands import CARDS, Floats, Hands, Ints


class Weights(NamedTuple):
    """Each by hand and upcard, for a stake of 1."""

    stake: Floats
    """The weight of merely getting the stake back."""
    stand: Floats
    hit: Floats
    one_card: Floats
    """Drawing once and standing, as a double does."""


def weigh_moves(hands: Hands, dealer: Dealer, wanted: Ints) -> Weights:
    """For the `wanted` rows, which must include every hand that they can draw to."""
    stake, stand = np.zeros((2, len(hands), len(CARDS)))
    stake[wanted] = dealer.stake(hands.keys[wanted])
    stand[wanted] = dealer.stand(hands.keys[wanted], hands.points[wanted])
    best = np.pad(stand, ((0, 1), (0, 0)))  # The added row is a bust.
    one_card = best[hands.after.T].sum(axis=0)
    hit = np.zeros_like(stand)
    for level in reversed(hands.levels):
        rows = level[hands.points[level] < 21]
        hit[rows] = best[hands.after[rows].T].sum(axis=0)
        best[rows] = np.maximum(stand[rows], hit[rows])
    return Weights(stake, stand, hit, one_card)
