"""The record of a finished round, as it is exported and verified."""

from dataclasses import asdict, dataclass
from typing import Any

from bot.engine.cards import Card
from bot.engine.chips import Chips, decimal
from bot.engine.rules import Move, Rules

FORMAT = 1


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

    def as_json(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "id": self.id,
            "rules": asdict(self.rules),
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
