"""What is false in a round's record, as plain text."""

from collections.abc import Sequence
from typing import assert_never

from bot.engine import check
from bot.engine.cards import Card
from bot.engine.chips import CHIP, MAX_BET, decimal
from bot.engine.shuffle import MAX_SEED, SECRET_BYTES


def describe(found: check.Discrepancy) -> str:
    match found:
        case check.WrongCommitment(recorded, expected):
            return f"The commitment is {recorded}, but the secret's SHA-256 is {expected}."
        case check.BadSecret(length):
            return f"The secret must be {SECRET_BYTES} bytes long, not {length}."
        case check.BadSeatCount(seats, limit):
            return f"The round has {seats} seats, but its rules allow 1 to {limit}."
        case check.BadBet(seat, bet):
            return f"Seat {seat + 1} bets {decimal(bet)}, but a bet is 1 to {MAX_BET // CHIP:,} whole chips."
        case check.BadSeed(seat):
            return f"Seat {seat + 1}'s seed is not 1 to {MAX_SEED} printable ASCII characters."
        case check.WrongDeal(recorded, expected):
            return (
                f"The first cards of the seats and the dealer are recorded as {_cards(recorded)}, "
                f"but this secret and these seeds deal {_cards(expected)}."
            )
        case check.ForbiddenMove(seat, index, move, legal):
            choice = f"the choices were {', '.join(legal)}" if legal else "the seat had no move left to make"
            return f"Seat {seat + 1}'s move {index + 1}, {move}, is not legal: {choice}."
        case check.MissingMove(seat):
            return f"Seat {seat + 1}'s moves stop before its play is over."
        case check.WrongHands(seat, recorded, expected):
            return (
                f"Seat {seat + 1}'s cards are recorded as {_hands(recorded)}, "
                f"but the shoe and the moves give {_hands(expected)}."
            )
        case check.WrongDealer(recorded, expected):
            return (
                f"The dealer's cards are recorded as {_cards(recorded)}, "
                f"but the shoe and the rules give {_cards(expected)}."
            )
        case check.WrongNet(seat, recorded, expected):
            return (
                f"Seat {seat + 1}'s net payout is recorded as {decimal(recorded)}, "
                f"but the rules give {decimal(expected)}."
            )
        case _:
            assert_never(found)


def _cards(cards: Sequence[Card]) -> str:
    return " ".join(cards) or "nothing"


def _hands(hands: Sequence[Sequence[Card]]) -> str:
    return " / ".join(map(_cards, hands)) or "nothing"
