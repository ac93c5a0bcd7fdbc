from functools import cache

import pytest

from bot.coach.indices import PLAYS, hi_lo, hi_lo_of_value, plays_under
from bot.coach.shoe import VALUES
from bot.coach.solver import break_even, solve
from bot.coach.table import Variant
from bot.engine.cards import DECK
from bot.engine.presets import PRESETS
from bot.engine.rules import DECKS, Move, Rules

indices = cache(break_even.indices)


def test_hi_lo_is_balanced():
    assert [hi_lo(rank + "S") for rank in "2679TKA"] == [1, 1, 0, 0, -1, -1, -1]
    assert sum(map(hi_lo, DECK)) == 0


@pytest.mark.parametrize("decks", DECKS)
def test_an_average_shoe_has_its_true_count(decks):
    shoe = break_even.average_shoe(decks, -3.5)
    running = -sum(hi_lo_of_value(card) * held for card, held in zip(VALUES, shoe, strict=True))
    assert running * 52 / sum(shoe) == pytest.approx(-3.5)


def test_six_decks_match_a_published_calculator():
    """The figures are where the moves tie in Eric Farmer's Blackjack 7.6."""
    found = {(each.hand, each.upcard, each.at_or_above): each.index for each in indices(Rules())}
    assert len(found) == len(PLAYS) == 22
    assert found[("hard", 13), 3, "stand"] == -2.4
    assert found[("pair", 10), 5, "split"] == 4.9
    assert found[("hard", 11), 1, "double"] == 1.3
    assert found[("hard", 15), 9, "surrender"] == 2.2


@pytest.mark.parametrize(("decks", "index"), [(1, 1.4), (2, 2.4), (6, 3.0)])
def test_insurance_pays_sooner_with_fewer_decks(decks, index):
    assert indices(Rules(decks=decks))[0] == (None, 1, Move.INSURE, Move.DECLINE, index)


def test_a_whole_table_changes_its_move_at_the_index():
    (play,) = (each for each in indices(Rules()) if each[:2] == (("hard", 12), 2))
    for count in (play.index - 0.1, play.index + 0.1):
        unseen = break_even.average_shoe(6, count)
        shoe = tuple(held + (10, 2, 2).count(card) for card, held in zip(VALUES, unseen, strict=True))
        values = solve(Variant.of(Rules()), shoe).values((10, 2), 2)
        assert max(values, key=values.get) is play.move_at(count)


def test_plays_that_the_rules_forbid_or_that_never_change_are_left_out():
    def doubles(plays):
        return [(each.hand.number, each.upcard) for each in plays if each.at_or_above is Move.DOUBLE]

    assert doubles(plays_under(PRESETS["reno"])) == [(10, 10), (11, 1), (10, 1)]
    european = indices(PRESETS["european"])
    assert doubles(european) == [(9, 2), (9, 7)]
    assert len(european) == 15
