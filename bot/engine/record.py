"""The record of a finished round, as it is exported and verified."""

from dataclasses import dataclass
from typing import Any

from bot.engine.cards import Card
from bot.engine.chips import Chips, decimal
from bot.engine.rules import RULES, Move, Rules, rules_in

FORMAT = max(rule.format for rule in RULES)
"""The newest format. Every older one is still read and written."""


@dataclass(frozen=True, slots=True)
class SeatRecord:
    user: str | None
    """None once the player has deleted their data."""
    bet: Chips
    seed: str
    moves: tuple[Move, ...]
    hands: tuple[tuple[Card, ...], ...]
    net: Chips


@dataclass(frozen=True, slots=True)
class Record:
    id: str
    rules: Rules
    secret: bytes
    commitment: str
    seats: tuple[SeatRecord, ...]
    dealer: tuple[Card, ...]
    format: int = 1
    tournament: str | None = None
    """Its id, for a round whose amounts are tournament chips."""

    def as_json(self) -> dict[str, Any]:
        return {
            "format": self.format,
            "id": self.id,
            **({"tournament": self.tournament} if self.tournament else {}),
            "rules": {rule.name: getattr(self.rules, rule.name) for rule in rules_in(self.format)},
            "secret": self.secret.hex(),
            "commitment": self.commitment,
            "seats": [
                {
                    "user": seat.user,
                    "bet": decimal(seat.bet),
                    "seed": seat.seed,
                    "moves": list(seat.moves),
                    "hands": [list(hand) for hand in seat.hands],
                    "net": decimal(seat.net),
                }
                for seat in self.seats
            ],
            "dealer": list(self.dealer),
        }
