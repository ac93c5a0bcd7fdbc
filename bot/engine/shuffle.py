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
        self._cards = [*DECK] * decks
        self._shuffled = 0

    def __getitem__(self, position: int) -> Card:
        cards = self._cards
        if position >= len(cards):
            raise IndexError(position)
        while (i := self._shuffled) <= position:
            j = i + int.from_bytes(hmac.digest(self._key, b"%d" % i, "sha256")) % (len(cards) - i)
            cards[i], cards[j] = cards[j], cards[i]
            self._shuffled += 1
        return cards[position]


def commitment(secret: bytes) -> str:
    return hashlib.sha256(secret).hexdigest()


def is_seed(text: str) -> bool:
    return 1 <= len(text) <= MAX_SEED and text.isascii() and text.isprintable()
