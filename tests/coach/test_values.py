import pickle
import subprocess
import sys
from functools import cache
from itertools import product
from math import isfinite

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.recursion import Recursion, draws, without
from bot.coach.shoe import full_shoe, insurance_value
from bot.coach.solver import solve
from bot.coach.table import ImpossibleHand, Variant
from bot.engine.cards import count, value
from bot.engine.presets import PRESETS
from bot.engine.round import Phase, deal
from bot.engine.rules import DECKS, Move, Rules
from bot.engine.shuffle import ShuffledShoe
from tests.support.solved import solved

SIX_DECKS = Variant.of(Rules())
ONE_DECK = Variant.of(Rules(1, "hit"))
GAMES = [
    *(Rules(*chosen) for chosen in product(DECKS, ("stand", "hit"), (True, False))),
    PRESETS["european"],
    PRESETS["reno"],
    Rules(1, hole_card="none", max_hands=3, resplit_aces=True),
    Rules(2, "hit", max_hands=2, hit_split_aces=True),
    Rules(1, hole_card="none", double="10-11", resplit_aces=True, hit_split_aces=True),
]


def test_values_match_a_published_calculator():
    """The figures are the output of Eric Farmer's Blackjack 7.6."""
    assert solved(SIX_DECKS).values([1, 1], 2) == pytest.approx(
        {"stand": -0.289870, "hit": 0.083842, "double": -0.063039, "split": 0.485870, "surrender": -0.5},
        abs=1e-6,
    )
    assert solved(Variant.of(Rules(1, "hit", False))).values([1, 10, 1], 1) == pytest.approx(
        {"stand": -0.602666, "hit": -0.380079}, abs=1e-6
    )


@pytest.mark.parametrize(
    ("rules", "percent"),
    [
        (Rules(), 0.330268),
        (Rules(surrender=False), 0.402870),
        (Rules(blackjack_pays="6:5"), 1.689958),
        (Rules(1, "hit"), -0.029275),
        (Rules(1, "hit", False, False, "6:5"), 1.546912),
        (PRESETS["european"], 0.610141),
        (Rules(surrender=False, double="10-11"), 0.594906),
        (Rules(surrender=False, max_hands=2), 0.456886),
        (Rules(surrender=False, resplit_aces=True), 0.334004),
        (Rules(surrender=False, hit_split_aces=True), 0.215462),
    ],
)
def test_house_edges_match_the_same_calculator(rules, percent):
    assert 100 * solved(Variant.of(rules)).house_edge(rules) == pytest.approx(percent, abs=1e-6)


def test_a_table_gives_no_edge_for_other_rules():
    with pytest.raises(ValueError, match="decks=2"):
        solved(SIX_DECKS).house_edge(Rules(decks=2))


@pytest.mark.parametrize(
    "variant", list(map(Variant.of, GAMES)), ids=lambda variant: "-".join(map(str, variant))
)
def test_a_variant_agrees_with_plain_recursion(variant):
    # Soft 17 matters under a six, the peek under a ten, and doubling after a split to nines.
    for upcard, hands in {6: [(10, 7), (9, 9), (5, 4, 3)], 10: [(1, 1), (1, 7), (9, 9), (7, 7, 7)]}.items():
        recursion = Recursion(variant, upcard)
        for hand in hands:
            values = solved(variant).values(hand, upcard)
            values.pop(Move.SURRENDER, None)
            assert values == pytest.approx(recursion.values(hand), abs=1e-7), (hand, upcard)


@pytest.mark.parametrize("hole_card", ["peek", "none"])
@pytest.mark.parametrize("left", [(2, 2, 0, 1, 0, 1, 0, 2, 0, 4), (0, 4, 1, 0, 3, 0, 1, 2, 3, 1)])
def test_the_last_cards_of_a_shoe_agree_with_plain_recursion(hole_card, left):
    variant = Variant.of(Rules(1, hole_card=hole_card, max_hands=2))
    seen = [card for card, held in enumerate(left, 1) for _ in range(full_shoe(1)[card - 1] - held)]
    table = solve(variant, left)
    for hand in [(2, 8), (8, 8), (2, 2, 8)]:
        values = table.values(hand, 10)
        values.pop(Move.SURRENDER, None)
        assert values == pytest.approx(Recursion(variant, 10, seen).values(hand), abs=1e-7), hand


def split_card_by_card(variant, pair, upcard):
    """Deal out every hand of a split in turn, with no argument about what may be left out."""
    recursion = Recursion(variant, upcard)

    @cache
    def play(shoe, done, hand, waiting):
        def end(hand, stake, shoe):
            ended = tuple(sorted((*done, (min(count(hand).points, 22), stake))))
            if waiting:
                return play(shoe, ended, (pair,), waiting - 1)
            return sum(stake * recursion.stand((points,), shoe) for points, stake in ended)

        if hand == (pair, pair) and len(done) + 1 + waiting < variant.max_hands:
            return play(shoe, done, (pair,), waiting + 1)
        move = Move.HIT if len(hand) == 1 else recursion.split_move(hand)
        if move is Move.STAND:
            return end(hand, 1, shoe)
        if move is Move.DOUBLE:
            return sum(p * end((*hand, card), 2, rest) for card, p, rest in draws(shoe))
        return sum(p * play(rest, done, tuple(sorted((*hand, c))), waiting) for c, p, rest in draws(shoe))

    shoe = without(recursion.shoe, [pair, pair])
    return play(shoe, (), (pair,), 1) / recursion.no_blackjack(shoe)


@pytest.mark.parametrize(("pair", "upcard"), [(10, 5), (9, 6)])
def test_a_split_is_worth_what_dealing_it_out_gives(pair, upcard):
    split = solved(ONE_DECK).values([pair, pair], upcard)[Move.SPLIT]
    assert split == pytest.approx(split_card_by_card(ONE_DECK, pair, upcard), abs=1e-10)


@pytest.mark.parametrize(
    ("hand", "moves"),
    [
        ([8, 8], "stand hit double split surrender"),
        ([10, 6], "stand hit double surrender"),
        ([2, 4, 10], "stand hit"),
        ([1] * 20, "stand hit"),
        ([1] * 21, "stand"),
        ([1, 4, 6], "stand"),
        ([10, 1], "stand"),
    ],
)
def test_a_hand_has_the_moves_that_its_variant_allows(hand, moves):
    assert list(solved(SIX_DECKS).values(hand, 9)) == moves.split()


@pytest.mark.parametrize("hand", [[], [5], [10, 10, 2], [2, 2, 2, 2], [3] * 5])
def test_a_hand_that_cannot_be_played_is_refused(hand):
    with pytest.raises(ImpossibleHand):
        solved(ONE_DECK).values(hand, 2)


@given(st.sampled_from(GAMES), st.randoms(use_true_random=True))
def test_every_legal_move_in_play_has_a_value_whatever_the_order_of_the_cards(rules, random):
    table = solved(Variant.of(rules))
    for _ in range(30):
        now = deal(rules, [100], ShuffledShoe(random.randbytes(32), ["seed"], rules.decks))
        while not now.finished:
            legal = now.legal_moves(0)
            if now.phase is Phase.PLAYING:
                hand = [value(card) for card in now.seats[0].hands[now.seats[0].in_play].cards]
                values = table.values(hand, value(now.upcard))
                assert all(isfinite(values[move]) for move in legal)
                assert table.values(hand[::-1], value(now.upcard)) == values
            now = now.play(0, Move.SPLIT if Move.SPLIT in legal else random.choice(legal))


def test_insurance_counts_the_tens_that_are_left():
    assert insurance_value(full_shoe(1), [5, 6]) == pytest.approx(16 / 49 - 33 / 49 / 2)
    assert insurance_value(full_shoe(6), [10, 10]) == pytest.approx(94 / 309 - 215 / 309 / 2)


def test_a_table_is_small_and_is_read_without_numpy():
    pickled = pickle.dumps(solved(SIX_DECKS))
    script = (
        "import pickle, sys, bot.coach.chart, bot.screens.pictures;"
        "print(pickle.load(sys.stdin.buffer).values([2, 4, 10], 10)['hit'], 'numpy' in sys.modules)"
    )
    printed = subprocess.run([sys.executable, "-c", script], input=pickled, capture_output=True, check=True)
    hit = solved(SIX_DECKS).values([2, 4, 10], 10)[Move.HIT]
    assert printed.stdout.decode().split() == [str(hit), "False"]
    assert len(pickled) < 300_000
