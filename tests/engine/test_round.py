import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.engine.cards import total
from bot.engine.chips import CHIP, decimal
from bot.engine.hand import Outcome
from bot.engine.round import IllegalMove, Phase, deal, replay
from bot.engine.rules import RULES, Move, Rules
from bot.engine.shuffle import ShuffledShoe


def cards(ranks):
    return [rank + "S" for rank in ranks.split()]


def played(shoe, moves="", bet=10, **rules):
    """A solo round. The shoe starts: player, upcard, player, hole card."""
    now = deal(Rules(**rules), [bet * CHIP], cards(shoe))
    for move in moves.split():
        now = now.play(0, Move(move))
    return now


@pytest.mark.parametrize(
    ("ranks", "points", "soft"),
    [
        ("A A", 12, True),
        ("A A T", 12, False),
        ("A A A A", 14, True),
        ("A 6 9", 16, False),
        ("A A A 6", 19, True),
        ("K Q 2", 22, False),
    ],
)
def test_totals(ranks, points, soft):
    assert total(tuple(cards(ranks))) == (points, soft)


@pytest.mark.parametrize(
    ("shoe", "moves", "rules", "net"),
    [
        pytest.param("T 6 8 A 4", "stand", {}, "10", id="dealer stands on soft 17"),
        pytest.param("T 6 8 A 4", "stand", {"soft17": "hit"}, "-10", id="dealer hits soft 17"),
        pytest.param("T T 8 7 4", "stand", {"soft17": "hit"}, "10", id="dealer stands on hard 17"),
        pytest.param("T T 6 6 T T", "hit", {}, "-10", id="a bust loses though the dealer would have"),
        pytest.param("5 T 6 T T", "hit", {}, "10", id="a three-card 21 is no blackjack"),
        pytest.param("5 T 6 5 T 6", "hit", {}, "0", id="a three-card 21 pushes 21"),
        pytest.param("A T K A", "", {}, "0", id="two blackjacks push"),
        pytest.param("A 9 K 7", "", {}, "15", id="blackjack pays 3:2"),
        pytest.param("A 9 K 7", "", {"blackjack_pays": "6:5"}, "12", id="blackjack pays 6:5"),
        pytest.param("T T 6 9", "surrender", {}, "-5", id="surrender loses half"),
        pytest.param("5 T 6 7 9", "double", {}, "20", id="double"),
        pytest.param("T A 9 K", "insure", {}, "0", id="insurance pays 2:1"),
        pytest.param("T A 9 7", "insure stand", {}, "5", id="insurance is lost"),
        pytest.param("A A K K", "insure", {}, "10", id="an insured blackjack is even money"),
        pytest.param("A T A T K Q", "split", {}, "20", id="21 on split aces is no blackjack"),
    ],
)
def test_payouts(shoe, moves, rules, net):
    now = played(shoe, moves, **rules)
    assert now.finished
    assert decimal(now.net(0)) == net


def test_a_blackjack_on_5_wins_7_50():
    assert played("A 9 K 7", bet=5).net(0) == 750


def test_the_peek_ends_the_round():
    now = played("5 T 6 A")
    assert now.finished
    assert now.legal_moves(0) == ()
    assert now.seats[0].hands[0].outcome(now.dealer) is Outcome.LOSS


@pytest.mark.parametrize(("shoe", "moves"), [("T T 6 2 T", "hit"), ("T T 6 2", "surrender"), ("A T K 2", "")])
def test_the_dealer_draws_only_against_a_live_hand(shoe, moves):
    assert len(played(shoe, moves).dealer) == 2


def test_a_split_hand_draws_when_its_turn_comes():
    now = played("8 6 8 T 3", "split")
    assert [hand.cards for hand in now.seats[0].hands] == [("8S", "3S"), ("8S",)]
    assert now.legal_moves(0) == (Move.HIT, Move.STAND, Move.DOUBLE)
    assert played("8 6 8 T 3", "split", das=False).legal_moves(0) == (Move.HIT, Move.STAND)


def test_equal_values_split_up_to_four_hands():
    now = played("K 6 T T Q J K", "split split split")
    assert [hand.cards[0] for hand in now.seats[0].hands] == cards("K J Q T")
    assert Move.SPLIT not in now.legal_moves(0)


def test_split_aces_get_one_card_and_no_move():
    now = played("A T A 7 A 2", "split")
    assert now.finished
    assert [hand.cards for hand in now.seats[0].hands] == [("AS", "AS"), ("AS", "2S")]


@pytest.mark.parametrize(
    ("moves", "rules"),
    [
        ("hit double", {}),
        ("hit surrender", {}),
        ("split", {}),
        ("insure", {}),
        ("surrender", {"surrender": False}),
    ],
)
def test_illegal_moves_are_refused(moves, rules):
    with pytest.raises(IllegalMove):
        played("2 T 3 7 4", moves, **rules)


def test_all_seats_answer_insurance_before_anyone_plays():
    now = deal(Rules(), [CHIP, CHIP], cards("T 9 A 5 6 7")).play(1, Move.INSURE)
    assert (now.phase, now.legal_moves(1)) == (Phase.INSURANCE, ())
    now = now.play(0, Move.DECLINE)
    assert (now.turn, now.legal_moves(1)) == (0, ())


@pytest.mark.parametrize(("decks", "seats"), [(1, 3), (2, 6), (8, 8), (6, 0)])
def test_a_table_has_a_limit(decks, seats):
    with pytest.raises(ValueError, match=str(seats)):
        deal(Rules(decks=decks), [CHIP] * seats, ShuffledShoe(bytes(32), ["x"], decks))


def test_the_specified_shuffle():
    shoe = ShuffledShoe(bytes(32), ["lucky 7"], 6)
    assert " ".join(shoe[i] for i in range(8)) == "5H AS TD 8C 8H 8C 9H 8S"


@pytest.mark.parametrize(
    ("shoe", "moves", "dealer", "net"),
    [
        pytest.param("5 T 6 9 A", "double", "T A", "-20", id="a blackjack takes a doubled stake"),
        pytest.param("8 T 8 T T A", "split stand stand", "T A", "-20", id="and split stakes"),
        pytest.param("5 T 6 T A", "hit", "T A", "-10", id="and beats a three-card 21"),
        pytest.param("A T K A", "", "T A", "0", id="and ties a blackjack"),
        pytest.param("A 5 K 6", "", "5 6", "15", id="the dealer stops at two cards against a blackjack"),
        pytest.param("T 5 6 T", "hit", "5", "-10", id="a bust needs no second card"),
        pytest.param("T A 6 T K", "insure hit", "A K", "0", id="unless it is insured"),
        pytest.param("T A 6 T 2", "insure hit", "A 2", "-15", id="and then needs no third"),
        pytest.param("T 5 8 6 T", "stand", "5 6 T", "-10", id="the dealer draws on"),
    ],
)
def test_no_hole_card(shoe, moves, dealer, net):
    end = played(shoe, moves, hole_card="none")
    assert (end.finished, end.dealer, decimal(end.net(0))) == (True, tuple(cards(dealer)), net)


@pytest.mark.parametrize(
    ("shoe", "moves", "rules", "legal"),
    [
        ("T 9 6", "", {"hole_card": "none", "surrender": True}, "hit stand double"),
        ("4 9 5 T", "", {"double": "9-11"}, "hit stand double surrender"),
        ("4 9 5 T", "", {"double": "10-11"}, "hit stand surrender"),
        ("A 9 8 T", "", {"double": "9-11"}, "hit stand surrender"),
        ("8 9 8 T 4", "split", {"double": "9-11"}, "hit stand"),
        ("8 9 8 T 8", "split", {"max_hands": 2}, "hit stand double"),
        ("8 9 8 T 8 8", "split split", {"max_hands": 3}, "hit stand double"),
        ("A 9 A T A", "split", {"resplit_aces": True}, "stand split"),
        ("A 9 A T 5 A", "split", {"resplit_aces": True}, "stand split"),
        ("A 9 A T A A", "split", {"resplit_aces": True, "max_hands": 2}, ""),
        ("A 9 A T A", "split", {"hit_split_aces": True}, "hit stand double"),
        ("A 9 A T 5", "split", {"hit_split_aces": True, "das": False}, "hit stand"),
    ],
)
def test_what_each_rule_opens(shoe, moves, rules, legal):
    now = played(shoe, moves, **rules)
    assert (list(now.legal_moves(0)), list(now.seats[0].moves)) == (legal.split(), moves.split())


any_rules = st.builds(Rules, *(st.sampled_from(rule.choices) for rule in RULES))


@given(any_rules, st.binary(min_size=32, max_size=32), st.integers())
def test_any_round_uses_each_card_once_and_replays_the_same(rules, secret, seed):
    rng = random.Random(seed)
    bets = [rng.randint(1, 99) * CHIP for _ in range(rng.randint(1, rules.max_seats))]
    now = dealt = deal(rules, bets, ShuffledShoe(secret, ["x"], rules.decks))
    while not now.finished:
        now = now.play(*rng.choice([(i, move) for i in range(len(bets)) for move in now.legal_moves(i)]))

    on_table = [card for seat in now.seats for hand in seat.hands for card in hand.cards] + list(now.dealer)
    assert sorted(on_table) == sorted(now.shoe[i] for i in range(now.drawn))
    for index, seat in enumerate(now.seats):
        assert seat.staked == seat.bet + sum(map(seat.cost, seat.moves))
        assert -seat.staked <= now.net(index) <= 1.5 * seat.staked
    assert [dealt, *(after for _, after in replay(dealt, [seat.moves for seat in now.seats]))][-1] == now
