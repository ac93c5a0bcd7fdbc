"""Every set of cards that is not bust, and how a draw leads from one to another."""

from functools import cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from bot.coach.table import CARD_KEYS, KEY_BITS, VALUES, hand_keys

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
        counts = held(self.keys)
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
