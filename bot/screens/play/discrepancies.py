"""What is false in a round's record, as plain text.

Cards, moves and amounts are quoted as the record spells them, so that the reader can find them in it.
"""

from collections.abc import Sequence
from typing import assert_never

from bot.engine import check
from bot.engine.cards import Card
from bot.engine.chips import CHIP, MAX_BET, decimal
from bot.engine.shuffle import MAX_SEED, SECRET_BYTES
from bot.screens.language import Language, later


def describe(lang: Language, found: check.Discrepancy) -> str:
    match found:
        case check.WrongCommitment(recorded, expected):
            text = later("The commitment is {recorded}, but the secret's SHA-256 is {expected}.")
            return lang.say(text, recorded=recorded, expected=expected)
        case check.BadSecret(length):
            text = later("The secret must be {expected} bytes long, not {recorded}.")
            return lang.say(text, recorded=length, expected=SECRET_BYTES)
        case check.BadSeatCount(seats, limit):
            return lang.plural(
                "The round has {count} seat, but its rules allow 1 to {most}.",
                "The round has {count} seats, but its rules allow 1 to {most}.",
                seats,
                most=limit,
            )
        case check.BadBet(seat, bet):
            # Translators: here and below, {seat} is the number of a player's place at the table.
            text = later("Seat {seat} bets {bet}, but a bet is 1 to {most} whole chips.")
            return lang.say(text, seat=seat + 1, bet=decimal(bet), most=lang.number(MAX_BET // CHIP))
        case check.UnfitSeed(seat):
            text = later("Seat {seat}'s seed is not 1 to {most} printable ASCII characters.")
            return lang.say(text, seat=seat + 1, most=MAX_SEED)
        case check.WrongDeal(recorded, expected):
            text = later(
                "The first cards of the seats and the dealer are recorded as {recorded},"
                " but this secret and these seeds deal {expected}."
            )
            return lang.say(text, recorded=_cards(lang, recorded), expected=_cards(lang, expected))
        case check.ForbiddenMove(seat, index, move, legal):
            text = later(
                "Seat {seat}'s move {number}, {move}, is not legal: the seat had no move left to make."
            )
            if legal:
                text = later("Seat {seat}'s move {number}, {move}, is not legal: the choices were {moves}.")
            return lang.say(text, seat=seat + 1, number=index + 1, move=move, moves=", ".join(legal))
        case check.MissingMove(seat):
            return lang.say("Seat {seat}'s moves stop before its play is over.", seat=seat + 1)
        case check.WrongHands(seat, recorded, expected):
            text = later(
                "Seat {seat}'s cards are recorded as {recorded}, but the shoe and the moves give {expected}."
            )
            return lang.say(
                text, seat=seat + 1, recorded=_cards(lang, *recorded), expected=_cards(lang, *expected)
            )
        case check.WrongDealer(recorded, expected):
            text = later(
                "The dealer's cards are recorded as {recorded}, but the shoe and the rules give {expected}."
            )
            return lang.say(text, recorded=_cards(lang, recorded), expected=_cards(lang, expected))
        case check.WrongNet(seat, recorded, expected):
            text = later("Seat {seat}'s net payout is recorded as {recorded}, but the rules give {expected}.")
            return lang.say(text, seat=seat + 1, recorded=decimal(recorded), expected=decimal(expected))
        case _:
            assert_never(found)


def _cards(lang: Language, *hands: Sequence[Card]) -> str:
    nothing = lang.say_as("no cards", "nothing")
    return " / ".join(" ".join(cards) or nothing for cards in hands) or nothing
