"""Every set of cards that is not bust, and how a draw leads from one to another."""

from collections.abc import Sequence
from functools import cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from bot.coach.shoe import VALUES
from bot.coach.table import CARD_KEYS, KEY_BITS, hand_keys
from bot.engine.cards import Total
from bot.engine.rules import Double, may_double

Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.int64]
Flags: TypeAlias = NDArray[np.bool_]

CARDS = np.arange(len(VALUES))
"""Cards and upcards are numbered from 0 here: the ace first, the ten last."""
STEPS: Ints = np.array(list(CARD_KEYS.values()), dtype=np.int64)
"""What each card adds to a key."""


def held(keys: Ints) -> Ints:
    """How many of each card, a row for each key."""
    return (keys[:, None] >> KEY_BITS * CARDS) & (1 << KEY_BITS) - 1


class Hands:
    """Arrays with a row for each hand. The row number `len(hands)` stands for no hand."""

    def __init__(self) -> None:
        self.keys: Ints = np.array(hand_keys(), dtype=np.int64)
        self._counts = counts = held(self.keys)
        hard = counts @ np.array(VALUES)
        self.sizes: Ints = counts.sum(axis=1)
        self.soft: Flags = (counts[:, 0] > 0) & (hard <= 11)
        self.points: Ints = hard + 10 * self.soft
        self.levels = [np.flatnonzero(hard == points) for points in range(22)]
        """Rows by hard total. A draw always leads to a later level."""
        self.after = self._rows(self.keys[:, None] + STEPS)
        self.before = self._rows(self.keys[:, None] - STEPS)
        self.singles = self._rows(STEPS)
        self.openings = self._rows(STEPS[:, None] + STEPS)

    def __len__(self) -> int:
        return len(self.keys)

    def holding(self, cards: Sequence[int]) -> Ints:
        """The rows of the hands that hold these card values, and perhaps more."""
        return np.flatnonzero((self._counts >= [cards.count(card) for card in VALUES]).all(axis=1))

    def doubling(self, double: Double) -> Flags:
        """Which hands this rule lets double."""
        allowed = np.zeros(len(self), dtype=np.bool_)
        for row in self.openings.flat:
            total = Total(self.points[row], self.soft[row])
            allowed[row] = total.points < 21 and may_double(double, total)
        return allowed

    def orders(self, starts: Floats, hits: Flags) -> Floats:
        """In how many orders play gets from `starts` to each hand, drawing wherever it `hits`."""
        reached = starts.copy()
        drawing = np.zeros((len(self) + 1, *starts.shape[1:]))
        for level in self.levels:
            reached[level] += drawing[self.before[level].T].sum(axis=0)
            drawing[level] = reached[level] * hits[level]
        return reached

    def _rows(self, keys: Ints) -> Ints:
        rows = np.searchsorted(self.keys, keys)
        return np.where(self.keys.take(rows, mode="clip") == keys, rows, len(self))


@cache
def all_hands() -> Hands:
    return Hands()
