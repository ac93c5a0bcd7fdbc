"""Computes a table of values with numpy, so only a worker imports it.

The order of a hand's cards is ignored, which leaves 3,083 hands that are not bust. A dealer's blackjack
counts as zero throughout, and one division at the end allows exactly for the peek. With no hole card only
that divisor changes. Hands of three cards or more are stored in single precision, which errs by under 1e-7.

A *weight* here is a payout times the chance of what leads to it: the player's cards in one given
order, and the upcard. Payouts include the stake, so a bust or a dealer's blackjack weighs nothing, and
a draw weighs the plain sum of the hands that it can make.
"""

from array import array
from collections.abc import Sequence

import numpy as np

from bot.coach.shoe import VALUES, Counts, full_shoe
from bot.coach.solver.dealer import Dealer
from bot.coach.solver.hands import CARDS, Floats, Ints, all_hands
from bot.coach.solver.splits import split_winnings
from bot.coach.solver.unsplit import weigh_moves
from bot.coach.table import OPENING_MOVES, ValueTable, Variant
from bot.engine.cards import ACE
from bot.engine.rules import Move


def solve(variant: Variant, shoe: Counts | None = None) -> ValueTable:
    """From a full shoe, unless one is given. A hand with which that `could_run_out` gets no true value."""
    hands, shoe = all_hands(), shoe or full_shoe(variant.decks)
    values = _values(variant, shoe, hands.holding(()), VALUES)
    # Single precision halves the table and errs by under 1e-7. The house edge rests on the openings alone.
    return ValueTable(variant, shoe, _packed("d", values[hands.openings]), _packed("f", values[..., :2]))


def solve_opening(variant: Variant, shoe: Counts, hand: tuple[int, int], upcard: int) -> dict[Move, float]:
    """What each of the `OPENING_MOVES` is worth for one hand, at a small part of a table's cost."""
    hands, (first, second) = all_hands(), hand
    pairs = [first] if first == second else []
    values = _values(variant, shoe, hands.holding(pairs or hand), pairs)
    row = values[hands.openings[first - ACE, second - ACE], upcard - ACE]
    return {move: float(worth) for move, worth in zip(OPENING_MOVES, row, strict=True) if not np.isnan(worth)}


def _values(variant: Variant, shoe: Counts, wanted: Ints, pairs: Sequence[int]) -> Floats:
    """By hand, upcard and `OPENING_MOVES`. NaN marks a closed move, or a hand that cannot be dealt."""
    hands, dealer = all_hands(), Dealer(variant, shoe)
    weights = weigh_moves(hands, dealer, wanted)
    stake = np.where(weights.stake > 0, weights.stake, np.nan)

    stand = weights.stand / stake - 1
    hit = np.where(hands.points[:, None] < 21, weights.hit / stake - 1, np.nan)
    double = np.where(hands.doubling(variant.double)[:, None], 2 * (weights.one_card / stake - 1), np.nan)
    split = np.full_like(stand, np.nan)
    if pairs:
        rows = hands.openings[CARDS, CARDS][[pair - ACE for pair in pairs]]
        split[rows] = split_winnings(hands, dealer, weights, variant, pairs) / stake[rows]
    return np.stack([stand, hit, double, split], axis=-1)


def _packed(typecode: str, values: Floats) -> "array[float]":
    return array(typecode, values.astype(typecode).tobytes())
