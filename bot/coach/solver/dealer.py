"""How the dealer finishes, for any set of cards that the player has taken from the shoe."""

from itertools import pairwise

import numpy as np

from bot.coach.solver.hands import CARDS, STEPS, Floats, Hands, Ints, held
from bot.coach.table import VALUES, in_shoe
from bot.engine.rules import Soft17

TOTALS = np.arange(17, 22)
_MOST_CARDS = 52
"""More than a player and a dealer ever hold together."""
_BATCH = 64
"""Few enough rows that their products stay in the processor's cache."""


class Dealer:
    def __init__(self, hands: Hands, decks: int, soft17: Soft17) -> None:
        self._of_card = np.array([_falling(in_shoe(decks, card)) for card in VALUES])
        self._of_shoe = _falling(52 * decks)

        hits = (hands.points < 17) | ((hands.points == 17) & hands.soft & (soft17 == "hit"))
        upcards = np.zeros((len(hands), len(CARDS)))
        upcards[hands.singles, CARDS] = 1
        orders = hands.orders(upcards, hits[:, None])
        blackjack = (hands.points == 21) & (hands.sizes == 2)
        stands = np.flatnonzero(orders.any(axis=1) & ~hits & ~blackjack)
        stands = stands[np.argsort(hands.points[stands], kind="stable")]

        # The hands that the dealer stands on, upcard included, in a block for each total.
        self._held, self._sizes, self._orders = held(hands.keys[stands]), hands.sizes[stands], orders[stands]
        edges = np.searchsorted(hands.points[stands], [*TOTALS, 22])
        self._blocks = [slice(start, end) for start, end in pairwise(edges)]

    def chance(self, keys: Ints) -> Floats:
        """By key and upcard: the chance of those cards in one order, that upcard, and no blackjack."""
        counts = held(keys)
        sizes = counts.sum(axis=1, keepdims=True)
        dealt = self._of_card[CARDS, counts].prod(axis=1, keepdims=True) / self._of_shoe[sizes + 1]
        left = self._of_card[:, 1] - counts
        chance: Floats = dealt * left.clip(0)
        # Under an ace the hole card must be no ten, and under a ten no ace.
        chance[:, [0, -1]] *= 1 - left[:, [-1, 0]] / (self._of_shoe[1] - sizes - 1)
        return chance

    def finishes(self, keys: Ints) -> Floats:
        """By key, total and upcard: the part of `chance` in which the dealer stands on that total."""
        # Many keys share their low cards or their high cards, so each half is multiplied out once.
        low_keys = keys % STEPS[3]
        low, low_rows = self._ways(low_keys, CARDS[:3])
        high, high_rows = self._ways(keys - low_keys, CARDS[3:])
        sizes = held(keys).sum(axis=1)
        finishes = np.empty((len(keys), len(TOTALS), len(CARDS)))
        for size in np.unique(sizes):
            orders = self._orders / self._of_shoe[size + self._sizes, None]
            alike = np.flatnonzero(sizes == size)
            for start in range(0, len(alike), _BATCH):
                rows = alike[start : start + _BATCH]
                ways = low[low_rows[rows]]
                ways *= high[high_rows[rows]]
                for total, block in enumerate(self._blocks):
                    finishes[rows, total] = ways[:, block] @ orders[block]
        return finishes

    def stand(self, keys: Ints, points: Ints) -> Floats:
        """By key and upcard: the weight of standing on `points` with those cards gone."""
        distinct, rows = np.unique(keys, return_inverse=True)
        # A win pays back 2. A push pays 1 less and a loss 2 less, so busts need no listing.
        shortfall = 1.0 + np.sign(TOTALS - points[:, None])
        lost: Floats = np.einsum("kt,ktu->ku", shortfall, self.finishes(distinct)[rows])
        return 2 * self.chance(distinct)[rows] - lost

    def _ways(self, keys: Ints, cards: Ints) -> tuple[Floats, Ints]:
        """The ways to draw `cards` for each distinct key and dealer's set together, and each key's row."""
        distinct, rows = np.unique(keys, return_inverse=True)
        counts = held(distinct)
        sets, columns = np.unique(self._held[:, cards], axis=0, return_inverse=True)
        ways = np.ones((len(distinct), len(sets)))
        for card, dealers in zip(cards, sets.T, strict=True):
            ways *= self._of_card[card][counts[:, card, None] + dealers]
        return ways.take(columns.ravel(), axis=1), rows


def _falling(cards: int) -> Floats:
    """The ways to draw 0, 1, 2... of so many cards in order: 1, n, n(n - 1)..."""
    return np.cumprod([1, *(max(cards - gone, 0) for gone in range(_MOST_CARDS))], dtype=np.float64)
