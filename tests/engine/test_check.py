from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.engine import check
from bot.engine.cards import DECK
from bot.engine.check import discrepancies
from bot.engine.chips import CHIP, MAX_BET
from bot.engine.round import deal
from bot.engine.rules import Move, Rules
from bot.engine.shuffle import commitment
from bot.screens.language import ENGLISH
from bot.screens.play.discrepancies import describe
from tests.files.rounds import random_record, record_of

records = st.integers(0, 10**6).map(random_record)
H, S, D = Move.HIT, Move.STAND, Move.DECLINE


class Table:
    """Two seats that stand on 19 and 12. The dealer has a 6 in the hole, and fives to draw."""

    def __init__(self, upcard="T"):
        self.shoe = [rank + "S" for rank in f"TT{upcard}9265555"]
        now = deal(Rules(), [10 * CHIP] * 2, self.shoe)
        for move in (D, S) if upcard == "A" else (S,):
            now = now.play(0, move).play(1, move)
        self.record = record_of(now, bytes(32), ["a", "b"])

    def forged(self, **changes):
        found = discrepancies(replace(self.record, **changes), lambda *_: self.shoe)
        assert all(describe(ENGLISH, each).endswith(".") for each in found)
        return found

    def forged_seat(self, index, **changes):
        return self.forged(seats=with_seat(self.record, index, **changes).seats)


def with_seat(record, index, **changes):
    seats = list(record.seats)
    seats[index] = replace(seats[index], **changes)
    return replace(record, seats=tuple(seats))


@given(records)
def test_a_round_as_played_is_true(record):
    assert discrepancies(record) == []


@given(records, st.data())
def test_any_changed_card_is_found(record, data):
    index = data.draw(st.integers(0, len(record.seats) - 1))
    hands, dealer = [list(hand) for hand in record.seats[index].hands], list(record.dealer)
    cards = data.draw(st.sampled_from([*hands, dealer]))
    at = data.draw(st.integers(0, len(cards) - 1))
    cards[at] = data.draw(st.sampled_from([card for card in DECK if card != cards[at]]))
    assert discrepancies(replace(with_seat(record, index, hands=tuple(map(tuple, hands))), dealer=(*dealer,)))


@given(records, st.data())
def test_a_move_too_many_or_too_few_is_found(record, data):
    index = data.draw(st.integers(0, len(record.seats) - 1))
    moves = record.seats[index].moves
    assert discrepancies(with_seat(record, index, moves=(*moves, data.draw(st.sampled_from(Move)))))
    if moves:
        assert discrepancies(with_seat(record, index, moves=moves[:-1])) == [check.MissingMove(index)]


def test_commitment_and_secret():
    assert Table().forged(commitment="0" * 64) == [check.WrongCommitment("0" * 64, commitment(bytes(32)))]
    assert Table().forged(secret=b"x", commitment=commitment(b"x")) == [check.BadSecret(1)]


def test_seat_limit():
    table = Table()
    assert table.forged(seats=()) == [check.BadSeatCount(0, 7)]
    assert table.forged(seats=table.record.seats * 2, rules=Rules(decks=1)) == [check.BadSeatCount(4, 2)]


@pytest.mark.parametrize("bet", [0, -CHIP, 150, MAX_BET + CHIP])
def test_bets_are_whole_chips_within_the_limit(bet):
    assert Table().forged_seat(1, bet=bet) == [check.BadBet(1, bet)]


def test_a_seed_cannot_hold_the_separator_of_seeds():
    assert Table().forged_seat(0, seed="a\nb") == [check.UnfitSeed(0)]


def test_another_shoe_is_one_finding():
    (found,) = discrepancies(with_seat(random_record(1), 0, seed="another"))
    assert isinstance(found, check.WrongDeal)


def test_illegal_moves():
    legal = (H, S, Move.DOUBLE, Move.SURRENDER)
    assert Table().forged_seat(0, moves=(Move.SPLIT,)) == [check.ForbiddenMove(0, 0, Move.SPLIT, legal)]
    assert Table().forged_seat(0, moves=(S, H)) == [check.ForbiddenMove(0, 1, H, ())]
    assert Table("A").forged_seat(1, moves=(S,)) == [check.ForbiddenMove(1, 0, S, (Move.INSURE, D))]


@pytest.mark.parametrize("upcard", "TA")
@pytest.mark.parametrize("seat", [0, 1])
def test_the_seat_that_never_moved_is_the_one_named(upcard, seat):
    assert Table(upcard).forged_seat(seat, moves=()) == [check.MissingMove(seat)]


def test_hands_dealer_and_payout():
    table = Table()
    assert table.forged_seat(0, hands=(("TS", "AS"),)) == [
        check.WrongHands(0, (("TS", "AS"),), (("TS", "9S"),))
    ]
    assert table.forged(dealer=("TS", "6S")) == [check.WrongDealer(("TS", "6S"), ("TS", "6S", "5S"))]
    assert table.forged_seat(1, net=750) == [check.WrongNet(1, 750, -1000)]


def test_the_dealer_follows_the_recorded_rules():
    assert Table("A").forged() == []
    assert isinstance(Table("A").forged(rules=Rules(soft17="hit"))[-1], check.WrongDealer)


def test_wording_counts_seats_from_one_and_shows_chips():
    said = describe(ENGLISH, check.WrongNet(1, 750, -1000))
    assert said == "Seat 2's net payout is recorded as 7.5, but the rules give -10."
