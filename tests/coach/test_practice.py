from collections import Counter
from random import Random

import pytest

from bot.casino.drill import counting
from bot.coach import practice
from bot.coach.chances import chances
from bot.coach.chart import NUMBERS, UPCARDS, HandKind, Holding
from bot.coach.grading import worth
from bot.engine.cards import DECK, value
from bot.engine.rules import Move, Rules
from bot.store.drills import CountedShoe

EUROPEAN = Rules(hole_card="none")


def chances_of(cards, rules=Rules()):  # noqa: B008 - it is frozen
    return chances(rules, practice.spot(tuple(cards.split()), rules))


def test_the_dealer_busts_as_often_as_in_eric_farmers_figures():
    assert chances_of("2S TH 2D").dealer_busts == pytest.approx(0.35350371, abs=1e-8)
    assert chances_of("3S TH 2D").dealer_busts == pytest.approx(0.37419410, abs=1e-8)


def test_a_peek_takes_the_dealers_blackjack_out_of_the_figures():
    peeked, blind = chances_of("TS TH 6D"), chances_of("TS TH 6D", EUROPEAN)
    assert (peeked.dealer_blackjack, blind.dealer_blackjack) == (0, pytest.approx(24 / 311))
    assert blind.dealer_busts == pytest.approx(peeked.dealer_busts * (1 - 24 / 311))


def test_a_card_busts_a_hand_by_what_is_left_in_the_shoe():
    assert chances_of("TS TH 6D").card_busts == pytest.approx((4 * 24 + 96 - 3) / 309)
    assert chances_of("TS AH 6D").card_busts == 0


def test_the_chances_agree_with_the_coachs_values(values):
    rng = Random(1)
    for spot in (practice.spot(practice.deal(rng), Rules()) for _ in range(200)):
        found = chances(Rules(), spot)
        if Move.DOUBLE in spot.moves:
            assert found.card_wins - found.card_loses == pytest.approx(
                worth(values, spot)[Move.DOUBLE] / 2, abs=0.01
            )


def test_each_pair_is_asked_about_as_often_as_another():
    rng = Random(3)
    asked = Counter(practice.spot(practice.deal(rng, HandKind.PAIR), Rules()).holding for _ in range(1000))
    assert set(asked) == {Holding(HandKind.PAIR, number) for number in NUMBERS[HandKind.PAIR]}
    assert max(asked.values()) < 2 * min(asked.values())


@pytest.mark.parametrize("long", [False, True])
def test_any_cell_with_a_choice_can_be_dealt_from_one_deck(long):
    rng = Random(2)
    for holding in (Holding(kind, number) for kind in HandKind for number in NUMBERS[kind] if number < 21):
        for upcard in UPCARDS:
            cards = practice.deal_cell(rng, holding, upcard, long=long)
            assert (practice.spot(cards, Rules()).holding, value(cards[0])) == (holding, upcard)
            assert len(set(cards)) == len(cards)


@pytest.mark.parametrize(
    ("running", "right"), [(6, {2}), (7, {2}), (8, {2, 3}), (-6, {-2}), (-7, {-2, -3}), (-1, {0, -1})]
)
def test_a_true_count_may_be_rounded_floored_or_cut_short(running, right):
    seen = ("2S" if running > 0 else "KS",) * abs(running) + ("8S",) * (150 - abs(running))
    shoe = CountedShoe(6, seen)
    assert (counting.decks_left(shoe), counting.right_answers(shoe)) == (3, right)


def test_a_shoe_that_cannot_finish_its_round_is_shuffled(values, monkeypatch):
    monkeypatch.setattr(counting, "PENETRATION", 1)
    assert counting.next_round(Random(3), values, Rules(), CountedShoe(6, (DECK * 6)[5:])).earlier == ()
