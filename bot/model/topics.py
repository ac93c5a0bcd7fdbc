"""What the drill can ask about, and the shoe of its counting topic."""

from enum import StrEnum
from typing import NamedTuple

from bot.engine.cards import Card

SET_SIZE = 20


class Topic(StrEnum):
    EVERYTHING = "everything"
    HARD = "hard"
    SOFT = "soft"
    PAIRS = "pairs"
    WEAK = "weak"
    COUNT = "count"
    DEVIATIONS = "deviations"


class CountedShoe(NamedTuple):
    """Only its past is kept. Each round is drawn from the cards that are left."""

    decks: int
    earlier: tuple[Card, ...] = ()
    """The cards of earlier rounds."""
    table: tuple[tuple[Card, ...], ...] = ()
    """The round on show, with the dealer's hand first. Empty while the true count is asked."""

    @property
    def seen(self) -> tuple[Card, ...]:
        return (*self.earlier, *(card for hand in self.table for card in hand))

    def cleared(self) -> "CountedShoe":
        return CountedShoe(self.decks, self.seen)
