"""The rules that a server may choose, and the moves of the game."""

from dataclasses import dataclass, field, fields
from enum import StrEnum
from typing import Any, Literal, NamedTuple, TypeAlias, get_args

from bot.engine.cards import Total

Decks: TypeAlias = Literal[1, 2, 4, 6, 8]
Soft17: TypeAlias = Literal["stand", "hit"]
Pays: TypeAlias = Literal["3:2", "6:5"]
HoleCard: TypeAlias = Literal["peek", "none"]
Double: TypeAlias = Literal["any", "9-11", "10-11"]
MaxHands: TypeAlias = Literal[2, 3, 4]

DECKS: tuple[Decks, ...] = get_args(Decks)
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
    """Each rule is declared here alone: its type gives the choices, and the rest follows from `RULES`.

    A new rule goes last, as `field(default=..., metadata={"format": N})`, in a format that no
    release has written. Its default must be the game as it was before, since stored rounds do not name it.
    """

    decks: Decks = 6
    soft17: Soft17 = "stand"
    das: bool = True
    surrender: bool = True
    blackjack_pays: Pays = "3:2"
    hole_card: HoleCard = field(default="peek", metadata={"format": 2})
    double: Double = field(default="any", metadata={"format": 2})
    max_hands: MaxHands = field(default=4, metadata={"format": 2})
    resplit_aces: bool = field(default=False, metadata={"format": 2})
    hit_split_aces: bool = field(default=False, metadata={"format": 2})

    def __post_init__(self) -> None:
        # Late surrender follows the peek. Settling that here spares everything else from asking twice.
        if not self.peeks:
            object.__setattr__(self, "surrender", False)

    @property
    def format(self) -> int:
        """The lowest record format that holds these rules."""
        return max((rule.format for rule in RULES if getattr(self, rule.name) != rule.default), default=1)

    @property
    def peeks(self) -> bool:
        return self.hole_card == "peek"

    @property
    def max_seats(self) -> int:
        """Few enough that the shoe cannot run out."""
        return {1: 2, 2: 5}.get(self.decks, MAX_SEATS)

    @property
    def blackjack_odds(self) -> tuple[int, int]:
        return (3, 2) if self.blackjack_pays == "3:2" else (6, 5)


def may_double(double: Double, total: Total) -> bool:
    """Whether this rule lets two cards of this total double."""
    return double == "any" or (not total.soft and (9 if double == "9-11" else 10) <= total.points <= 11)


class Rule(NamedTuple):
    name: str
    type: Any
    default: Any
    format: int
    """The record format that brought it in."""

    @property
    def choices(self) -> tuple[Any, ...]:
        return (True, False) if self.type is bool else get_args(self.type)


RULES = tuple(
    Rule(each.name, each.type, each.default, each.metadata.get("format", 1)) for each in fields(Rules)
)


def rules_in(record_format: int) -> tuple[Rule, ...]:
    """The rules that a record of this format names."""
    return tuple(rule for rule in RULES if rule.format <= record_format)
