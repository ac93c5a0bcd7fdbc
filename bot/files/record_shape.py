"""Turning parsed JSON into a round record. Only the shape is checked here, not the truth."""

from decimal import Decimal
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, Field, StrictBool, ValidationError

from bot.engine.chips import CHIP, Chips
from bot.engine.record import FORMAT, Record, SeatRecord
from bot.engine.rules import Decks, Move, Pays, Rules, Soft17
from bot.files.strict_json import Number
from bot.files.types import BadFile, Problem


def _whole(value: object) -> int | None:
    digits = value.removesuffix(".0") if isinstance(value, Number) else ""
    return int(digits) if digits.isdigit() and len(digits) < 10 else None


_Card = Annotated[str, Field(pattern="^[A2-9TJQK][SHDC]$")]
_Amount = Annotated[str, Field(pattern=r"^-?[0-9]{1,20}(\.[0-9]{1,2}0*)?$")]


class _Rules(BaseModel):
    decks: Annotated[Decks, BeforeValidator(_whole)]
    soft17: Soft17
    das: StrictBool
    surrender: StrictBool
    blackjack_pays: Pays


class _Seat(BaseModel):
    user: str | None
    bet: _Amount
    seed: str
    moves: tuple[Move, ...]
    hands: tuple[tuple[_Card, ...], ...]
    net: _Amount


class _Record(BaseModel):
    id: Annotated[str, Field(min_length=1)]
    rules: _Rules
    secret: Annotated[str, Field(pattern="^([0-9a-fA-F]{2})*$")]
    commitment: Annotated[str, Field(pattern="^[0-9a-fA-F]{64}$")]
    seats: tuple[_Seat, ...]
    dealer: tuple[_Card, ...]


def as_record(members: dict[str, Any], line: int) -> Record:
    _check_format(members, line)
    try:
        shape = _Record.model_validate(members)
    except ValidationError as error:
        first = error.errors()[0]
        problem = Problem.MISSING_FIELD if first["type"] == "missing" else Problem.BAD_FIELD
        raise BadFile(problem, line, ".".join(map(str, first["loc"]))) from None
    seats = tuple(
        SeatRecord(seat.user, _chips(seat.bet), seat.seed, seat.moves, seat.hands, _chips(seat.net))
        for seat in shape.seats
    )
    rules = Rules(**vars(shape.rules))
    return Record(shape.id, rules, bytes.fromhex(shape.secret), shape.commitment.lower(), seats, shape.dealer)


def _check_format(members: dict[str, Any], line: int) -> None:
    """Before the shape, which a newer format may have changed."""
    if "format" not in members:
        raise BadFile(Problem.MISSING_FIELD, line, "format")
    version = _whole(members["format"]) or 0
    if version > FORMAT:
        raise BadFile(Problem.NEWER_FORMAT, line, str(version))
    if version != FORMAT:
        raise BadFile(Problem.BAD_FIELD, line, "format")


def _chips(amount: str) -> Chips:
    return int(Decimal(amount) * CHIP)
