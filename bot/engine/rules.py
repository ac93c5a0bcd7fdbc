"""The rules that a server may choose, and the moves of the game."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal, TypeAlias, get_args

Decks: TypeAlias = Literal[1, 2, 4, 6, 8]
Soft17: TypeAlias = Literal["stand", "hit"]
Pays: TypeAlias = Literal["3:2", "6:5"]

DECKS: tuple[Decks, ...] = get_args(Decks)
MAX_HANDS = 4
MAX_SEATS = 7


class Move(StrEnum):
    HIT = "hit"
    STAND = "stand"
    DOUBLE = "double"
    SPLIT = "split"
    SURRENDER = "surrender"
    INSURE = "insure"
    DECLINE = "decline"


INSURANCE_MOVES = (Move.INSURE, Move.DECLINE)


@dataclass(frozen=True, slots=True)
class Rules:
    decks: Decks = 6
    soft17: Soft17 = "stand"
    das: bool = True
    surrender: bool = True
    blackjack_pays: Pays = "3:2"

    @property
    def max_seats(self) -> int:
        """Few enough that the shoe cannot run out."""
        return {1: 2, 2: 5}.get(self.decks, MAX_SEATS)

    @property
    def blackjack_odds(self) -> tuple[int, int]:
        return (3, 2) if self.blackjack_pays == "3:2" else (6, 5)
