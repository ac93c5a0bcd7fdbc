from collections import Counter
from dataclasses import replace
from itertools import product
from random import Random

import pytest

from bot.coach import close_calls, practice
from bot.coach.chart import look_up
from bot.coach.table import Variant
from bot.engine.cards import value
from bot.engine.rules import DECKS, Rules
from tests.support.solved import solved


@pytest.mark.parametrize(
    "base",
    [
        *(Rules(*chosen) for chosen in product(DECKS, ("stand", "hit"), (True, False))),
        Rules(8, das=False, hole_card="none", double="10-11", max_hands=2),
        Rules(1, "hit", double="9-11", resplit_aces=True, hit_split_aces=True),
    ],
)
def test_each_hand_is_close_and_has_one_answer_by_the_chart_and_by_its_cards(base):
    table = solved(Variant.of(base))
    for surrender, seed in product((True, False), range(20)):
        rules = replace(base, surrender=surrender)
        calls = close_calls.pick(Random(seed), table, rules, 5)
        assert len({call.spot.holding for call in calls}) == 5
        assert max(Counter(call.best for call in calls).values()) <= 2
        for call in calls:
            spot = practice.spot(call.cards, rules)
            exact = table.values([value(card) for card in spot.hand], value(spot.upcard))
            best, second, *_ = sorted(spot.moves, key=exact.get, reverse=True)
            cell = look_up(table, rules, spot.holding, value(spot.upcard))
            assert call.best == best == (cell.move if cell.move in spot.moves else cell.otherwise)
            assert 0.01 <= exact[best] - exact[second] <= 0.08
            assert set(call.worth) == set(spot.moves)
