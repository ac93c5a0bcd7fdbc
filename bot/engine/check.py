"""Checking a round's record by dealing and playing it again."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeAlias

from bot.engine.cards import Card
from bot.engine.chips import CHIP, MAX_BET, Chips
from bot.engine.record import Record
from bot.engine.round import IllegalMove, Phase, Round, deal, replay
from bot.engine.rules import Move
from bot.engine.shuffle import SECRET_BYTES, Shuffle, ShuffledShoe, commitment, is_seed


@dataclass(frozen=True, slots=True)
class WrongCommitment:
    recorded: str
    expected: str


@dataclass(frozen=True, slots=True)
class BadSecret:
    length: int


@dataclass(frozen=True, slots=True)
class BadSeatCount:
    seats: int
    limit: int


@dataclass(frozen=True, slots=True)
class BadBet:
    seat: int
    bet: Chips


@dataclass(frozen=True, slots=True)
class UnfitSeed:
    seat: int


@dataclass(frozen=True, slots=True)
class WrongDeal:
    """Each seat's first card, then the upcard and any hole card."""

    recorded: tuple[Card, ...]
    expected: tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class ForbiddenMove:
    seat: int
    index: int
    move: Move
    legal: tuple[Move, ...]


@dataclass(frozen=True, slots=True)
class MissingMove:
    seat: int


@dataclass(frozen=True, slots=True)
class WrongHands:
    seat: int
    recorded: tuple[tuple[Card, ...], ...]
    expected: tuple[tuple[Card, ...], ...]


@dataclass(frozen=True, slots=True)
class WrongDealer:
    recorded: tuple[Card, ...]
    expected: tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class WrongNet:
    seat: int
    recorded: Chips
    expected: Chips


Discrepancy: TypeAlias = (
    WrongCommitment
    | BadSecret
    | BadSeatCount
    | BadBet
    | UnfitSeed
    | WrongDeal
    | ForbiddenMove
    | MissingMove
    | WrongHands
    | WrongDealer
    | WrongNet
)


def discrepancies(record: Record, shuffle: Shuffle = ShuffledShoe) -> list[Discrepancy]:
    """What is false in a record; nothing if it is true. Seats and moves count from 0."""
    found = list(_in_setup(record)) or list(_in_play(record, shuffle))
    if (expected := commitment(record.secret)) != record.commitment:
        found.insert(0, WrongCommitment(record.commitment, expected))
    return found


def _in_setup(record: Record) -> Iterator[Discrepancy]:
    """What no table would have dealt, so that there is nothing to replay."""
    if len(record.secret) != SECRET_BYTES:
        yield BadSecret(len(record.secret))
    if not 1 <= len(record.seats) <= record.rules.max_seats:
        yield BadSeatCount(len(record.seats), record.rules.max_seats)
    for index, seat in enumerate(record.seats):
        if seat.bet % CHIP or not CHIP <= seat.bet <= MAX_BET:
            yield BadBet(index, seat.bet)
        if not is_seed(seat.seed):
            yield UnfitSeed(index)


def _in_play(record: Record, shuffle: Shuffle) -> Iterator[Discrepancy]:
    shoe = shuffle(record.secret, [seat.seed for seat in record.seats], record.rules.decks)
    now = deal(record.rules, [seat.bet for seat in record.seats], shoe)
    firsts = tuple(card for seat in record.seats for hand in seat.hands[:1] for card in hand[:1])
    dealt = 2 if record.rules.peeks else 1
    expected = (*(seat.hands[0].cards[0] for seat in now.seats), *now.dealer[:dealt])
    if (opening := firsts + record.dealer[:dealt]) != expected:
        # With another shoe everything after differs too, which would bury the cause.
        yield WrongDeal(opening, expected)
        return
    try:
        for _, after in replay(now, [seat.moves for seat in record.seats]):
            now = after
    except IllegalMove as refused:
        yield _blame(now, refused)
        return
    if (waiting := _waiting(now)) is not None:
        yield MissingMove(waiting)
    else:
        yield from _in_result(record, now)


def _waiting(now: Round) -> int | None:
    if now.phase is Phase.INSURANCE:
        return next(seat for seat in range(len(now.seats)) if now.legal_moves(seat))
    return now.turn


def _blame(now: Round, refused: IllegalMove) -> Discrepancy:
    """A move is also refused when another seat's record stops short and holds up the table."""
    waiting, legal = _waiting(now), now.legal_moves(refused.seat)
    if waiting is not None and not legal and (waiting < refused.seat or now.phase is Phase.INSURANCE):
        return MissingMove(waiting)
    return ForbiddenMove(refused.seat, len(now.seats[refused.seat].moves), refused.move, legal)


def _in_result(record: Record, end: Round) -> Iterator[Discrepancy]:
    for index, seat in enumerate(record.seats):
        hands = tuple(hand.cards for hand in end.seats[index].hands)
        if seat.hands != hands:
            yield WrongHands(index, seat.hands, hands)
        if seat.net != (net := end.net(index)):
            yield WrongNet(index, seat.net, net)
    if record.dealer != end.dealer:
        yield WrongDealer(record.dealer, end.dealer)
