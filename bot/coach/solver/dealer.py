"""How the dealer finishes, for any set of cards that the player has taken from the shoe.

For each upcard, the orders in which the dealer could draw each final hand are counted once. The chance that
the player holds one hand and the dealer another is then a product of falling factorials, n(n − 1)(n − 2)…,
of the number of each card in the shoe. The factors for ace to three are tabulated apart from the others, so
each pair of hands costs one multiplication, which serves all ten upcards.
"""

from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from bot.coach.shoe import Counts
from bot.coach.solver.hands import CARDS, STEPS, Floats, Ints, all_hands, held
from bot.coach.table import Variant
from bot.engine.rules import Soft17

TOTALS = np.arange(17, 22)
_MOST_CARDS = 52
"""More than a player and a dealer ever hold together."""
_BATCH = 64
"""Few enough rows that their products stay in the processor's cache."""
_LOW, _HIGH = CARDS[:3], CARDS[3:]


class Half(NamedTuple):
    """The low cards or the high cards of some hands."""

    counts: Ints
    """A row for each distinct half."""
    rows: Ints
    """Each hand's row."""


class Stands:
    """The hands that the dealer stands on, upcard included, in a block for each total."""

    def __init__(self, soft17: Soft17) -> None:
        hands = all_hands()
        hits = (hands.points < 17) | ((hands.points == 17) & hands.soft & (soft17 == "hit"))
        upcards = np.zeros((len(hands), len(CARDS)))
        upcards[hands.singles, CARDS] = 1
        orders = hands.orders(upcards, hits[:, None])
        blackjack = (hands.points == 21) & (hands.sizes == 2)
        rows = np.flatnonzero(orders.any(axis=1) & ~hits & ~blackjack)
        rows = rows[np.argsort(hands.points[rows], kind="stable")]

        self.sizes, self.orders = hands.sizes[rows], orders[rows]
        self.low, self.high = _halves(hands.keys[rows])
        edges = np.searchsorted(hands.points[rows], [*TOTALS, 22])
        self.blocks = [slice(start, end) for start, end in pairwise(edges)]


_stands = cache(Stands)


class Dealer:
    def __init__(self, variant: Variant, shoe: Counts) -> None:
        self._peeks, self._stands = variant.peeks, _stands(variant.soft17)
        self._shoe = np.array(shoe)
        self._of_card = np.array([_falling(cards) for cards in shoe])
        # No draw takes more cards than the shoe holds, and dividing by infinity keeps its chance at 0.
        of_shoe = _falling(round(sum(shoe)))
        self._of_shoe = np.where(of_shoe, of_shoe, np.inf)

    def chance(self, keys: Ints) -> Floats:
        """By key and upcard: the chance of those cards in one order, that upcard, and no blackjack."""
        counts = held(keys)
        chance, left = self._dealt(counts), self._shoe - counts
        # Under an ace the second card must be no ten, and under a ten no ace.
        chance[:, [0, -1]] *= 1 - left[:, [-1, 0]] / (left.sum(axis=1, keepdims=True) - 1).clip(1)
        return chance

    def stake(self, keys: Ints) -> Floats:
        """By key and upcard: the weight of a stake on those cards. A peek keeps it from a blackjack."""
        return self.chance(keys) if self._peeks else self._dealt(held(keys))

    def finishes(self, keys: Ints) -> Floats:
        """By key, total and upcard: the part of `chance` in which the dealer stands on that total."""
        # Many keys share their low cards or their high cards, so each half is multiplied out once.
        stands, (low_keys, high_keys) = self._stands, _halves(keys)
        low, high = self._ways(low_keys, stands.low, _LOW), self._ways(high_keys, stands.high, _HIGH)
        sizes = held(keys).sum(axis=1)
        finishes = np.empty((len(keys), len(TOTALS), len(CARDS)))
        for size in set(sizes.tolist()):
            orders = stands.orders / self._of_shoe[size + stands.sizes, None]
            alike = np.flatnonzero(sizes == size)
            for start in range(0, len(alike), _BATCH):
                rows = alike[start : start + _BATCH]
                ways = low[low_keys.rows[rows]]
                ways *= high[high_keys.rows[rows]]
                for total, block in enumerate(stands.blocks):
                    finishes[rows, total] = ways[:, block] @ orders[block]
        return finishes

    def stand(self, keys: Ints, points: Ints) -> Floats:
        """By key and upcard: the weight of standing on `points` with those cards gone."""
        distinct, rows = np.unique(keys, return_inverse=True)
        # A win pays back 2. A push pays 1 less and a loss 2 less, so busts need no listing.
        shortfall = 1.0 + np.sign(TOTALS - points[:, None])
        lost: Floats = np.einsum("kt,ktu->ku", shortfall, self.finishes(distinct)[rows])
        return 2 * self.chance(distinct)[rows] - lost

    def _dealt(self, counts: Ints) -> Floats:
        ways = self._of_card[CARDS, counts].prod(axis=1, keepdims=True) * (self._shoe - counts)
        dealt: Floats = ways / self._of_shoe[counts.sum(axis=1, keepdims=True) + 1]
        return dealt

    def _ways(self, players: Half, dealers: Half, cards: Ints) -> Floats:
        """By the player's distinct half and the dealer's hand: the ways to draw the `cards` of both."""
        ways = np.ones((len(players.counts), len(dealers.counts)))
        for card in cards:
            ways *= self._of_card[card][players.counts[:, card, None] + dealers.counts[:, card]]
        return ways.take(dealers.rows, axis=1)


def _halves(keys: Ints) -> list[Half]:
    low = keys % STEPS[len(_LOW)]
    halves = (np.unique(half, return_inverse=True) for half in (low, keys - low))
    return [Half(held(distinct), rows) for distinct, rows in halves]


def _falling(cards: float) -> Floats:
    """The ways to draw 0, 1, 2... of so many cards in order: 1, n, n(n - 1)..."""
    return np.cumprod(np.append(1.0, cards - np.arange(_MOST_CARDS)))
