"""The shuffle that anyone can repeat; docs/fairness.md specifies it."""

import hashlib
import hmac
from collections.abc import Callable, Sequence
from typing import Protocol, TypeAlias

from bot.engine.cards import DECK, Card

SECRET_BYTES = 32
MAX_SEED = 64


class Shoe(Protocol):
    """Cards in the order they are dealt. A list of cards is a stacked shoe."""

    def __getitem__(self, position: int, /) -> Card: ...


Shuffle: TypeAlias = Callable[[bytes, Sequence[str], int], Shoe]


class ShuffledShoe:
    """A Fisher-Yates shuffle that goes only as far as the cards asked for."""

    def __init__(self, secret: bytes, seeds: Sequence[str], decks: int) -> None:
        self._key = hmac.digest(secret, "\n".join(seeds).encode(), "sha256")
        self._size = len(DECK) * decks
        self._so_far: tuple[tuple[int, ...], dict[int, int]] = (), {}
        """The places that the dealt cards came from, and what has been swapped into other places.

        It is replaced and never changed, so that threads can share a shoe.
        """

    def __getitem__(self, position: int) -> Card:
        if not 0 <= position < self._size:
            raise IndexError(position)
        dealt, swapped = self._so_far
        while (i := len(dealt)) <= position:
            j = i + int.from_bytes(hmac.digest(self._key, b"%d" % i, "sha256")) % (self._size - i)
            dealt, swapped = self._so_far = (*dealt, swapped.get(j, j)), {**swapped, j: swapped.get(i, i)}
        return DECK[dealt[position] % len(DECK)]


def commitment(secret: bytes) -> str:
    return hashlib.sha256(secret).hexdigest()


def is_seed(text: str) -> bool:
    return 1 <= len(text) <= MAX_SEED and text.isascii() and text.isprintable()
