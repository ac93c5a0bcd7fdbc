"""Turning parsed JSON into a round record. Only the shape is checked here, not the truth."""

from decimal import Decimal
from functools import cache
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, Field, StrictBool, ValidationError, create_model

from bot.engine.chips import CHIP, Chips
from bot.engine.record import FORMAT, Record, SeatRecord
from bot.engine.rules import Move, Rule, Rules, rules_in
from bot.files.types import BadFile, Problem


def _whole(value: object) -> int | None:
    """Some programs write 6 as 6.0. Neither `true` nor text will do."""
    digits = repr(value).removesuffix(".0")
    return int(digits) if digits.isdigit() and len(digits) < 10 else None


_Card = Annotated[str, Field(pattern="^[A2-9TJQK][SHDC]$")]
_Amount = Annotated[str, Field(pattern=r"^-?[0-9]{1,20}(\.[0-9]{1,2}0*)?$")]


class _Seat(BaseModel, coerce_numbers_to_str=True):
    user: str | None
    bet: _Amount
    seed: str
    moves: tuple[Move, ...]
    hands: tuple[tuple[_Card, ...], ...]
    net: _Amount


class _Record(BaseModel, coerce_numbers_to_str=True):
    id: Annotated[str, Field(min_length=1)]
    rules: Any
    tournament: Any = None
    secret: Annotated[str, Field(pattern="^([0-9a-fA-F]{2})*$")]
    commitment: Annotated[str, Field(pattern="^[0-9a-fA-F]{64}$")]
    seats: tuple[_Seat, ...]
    dealer: tuple[_Card, ...]


@cache
def _shape(version: int) -> type[_Record]:
    """A record of one format, which must name all of that format's rules."""
    rules: dict[str, Any] = {rule.name: (_strictly(rule), ...) for rule in rules_in(version)}
    return create_model("Record", __base__=_Record, rules=(create_model("Rules", **rules), ...))


def _strictly(rule: Rule) -> Any:
    if rule.type is bool:
        return StrictBool
    return Annotated[rule.type, BeforeValidator(_whole)] if isinstance(rule.default, int) else rule.type


def as_record(members: dict[str, Any], line: int) -> Record:
    version = _format(members, line)
    try:
        shape = _shape(version).model_validate(members)
    except ValidationError as error:
        first = error.errors()[0]
        problem = Problem.MISSING_FIELD if first["type"] == "missing" else Problem.BAD_FIELD
        raise BadFile(problem, line, ".".join(map(str, first["loc"]))) from None
    seats = tuple(
        SeatRecord(seat.user, _chips(seat.bet), seat.seed, seat.moves, seat.hands, _chips(seat.net))
        for seat in shape.seats
    )
    tournament = str(shape.tournament) if type(shape.tournament) in (str, int) else None
    rules = Rules(**vars(shape.rules))
    return Record(
        shape.id,
        rules,
        bytes.fromhex(shape.secret),
        shape.commitment.lower(),
        seats,
        shape.dealer,
        version,
        tournament,
    )


def _format(members: dict[str, Any], line: int) -> int:
    """Before the shape, which a newer format may have changed."""
    if "format" not in members:
        raise BadFile(Problem.MISSING_FIELD, line, "format")
    version = _whole(members["format"]) or 0
    if version > FORMAT:
        raise BadFile(Problem.NEWER_FORMAT, line, str(version))
    if not version:
        raise BadFile(Problem.BAD_FIELD, line, "format")
    return version


def _chips(amount: str) -> Chips:
    return int(Decimal(amount) * CHIP)
