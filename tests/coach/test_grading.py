from itertools import combinations_with_replacement

import pytest

from bot.coach.chart import UPCARDS, chart
from bot.coach.grading import Spot, judge, worth
from bot.coach.shoe import in_shoe
from bot.coach.table import Variant
from bot.engine.cards import count
from bot.engine.rules import Move, Rules
from tests.support.solved import solved

RULE_SETS = [
    Rules(),
    Rules(1, "hit", False),
    Rules(1, "stand", True, False),
    Rules(2, "hit", True, False),
    Rules(8, "hit"),
]


def spot(hand, upcard, moves):
    upcard, *hand = ("-A23456789T"[card] + "S" for card in (upcard, *hand))
    return Spot(tuple(hand), upcard, tuple(map(Move, moves.split())))


def open_moves(hand, rules):
    """What may be open on a first hand or a split one, with chips or without, and at four hands."""
    if len(hand) > 2:
        return {"hit stand"}
    staking = {"", "double"} | ({"split", "double split"} if hand[0] == hand[1] else set())
    if hand == (1, 1):
        staking.remove("double")  # split aces make no move
    return {f"hit stand {more} {last}" for more in staking for last in ("", "surrender" * rules.surrender)}


def spots(rules):
    for size in (2, 3, 4, 5):
        for hand in combinations_with_replacement(range(1, 11), size):
            for upcard in UPCARDS if count(hand).points < 21 else ():
                if all([*hand, upcard].count(card) <= in_shoe(rules.decks, card) for card in hand):
                    yield from (
                        (hand, upcard, spot(hand, upcard, moves)) for moves in open_moves(hand, rules)
                    )


def readings(cells, hand, upcard, moves):
    """What someone who has only the printed chart might do."""
    points, soft = count(hand)
    by_total = cells.get(("soft" if soft else "hard", points, upcard), [Move.HIT])
    by_pair = cells["pair", hand[0], upcard] if hand == hand[:1] * 2 else []
    for cell in [by_pair] if Move.SPLIT in moves else [by_pair, by_total]:
        yield from [move for move in cell if move in moves][:1]


@pytest.mark.parametrize("rules", RULE_SETS, ids=str)
def test_the_chart_and_the_exact_best_move_are_never_wrong_and_a_worse_move_always_is(rules):
    table, fine_points = solved(Variant.of(rules)), 0
    cells = {
        (row.kind, row.number, upcard): cell
        for row in chart(table, rules)
        for upcard, cell in zip(UPCARDS, row.cells, strict=True)
    }
    for hand, upcard, asked in spots(rules):
        values, charted = worth(table, asked), set(readings(cells, hand, upcard, asked.moves))
        assert charted, asked
        for move, value in values.items():
            verdict = judge(table, rules, asked, move)
            assert verdict.charted in charted
            assert verdict.cost + verdict.forgone == pytest.approx(max(values.values()) - value, abs=1e-7)
            if move in charted or value == max(values.values()):
                assert verdict.cost == 0, verdict
            elif value < min(values[each] for each in charted) - 1e-6:
                assert verdict.cost > 0, verdict
            fine_points += verdict.has_fine_point
    assert fine_points > 0


def test_a_mistake_is_told_the_charts_move_and_priced_against_it(values):
    verdict = judge(values, Rules(), spot((10, 2), 4, "hit stand double"), Move.DOUBLE)
    worths = values.values([10, 2], 4)
    assert (verdict.charted, verdict.best) == ("stand", "hit")
    assert verdict.cost == worths[Move.STAND] - worths[Move.DOUBLE]


def test_the_otherwise_move_is_wrong_while_the_first_is_open(values):
    assert judge(values, Rules(), spot((6, 5), 6, "hit stand double"), Move.HIT).cost > 0
    assert judge(values, Rules(), spot((6, 5), 6, "hit stand"), Move.HIT).cost == 0


def test_a_chart_is_worked_out_once(values):
    assert chart(values, Rules())[0] is chart(values, Rules(blackjack_pays="6:5"))[0]


@pytest.mark.parametrize(("upcard", "right"), [(5, Move.HIT), (6, Move.DOUBLE)])
def test_aces_that_cannot_be_split_again_get_their_best_move(upcard, right):
    rules = Rules(hit_split_aces=True)
    verdict = judge(solved(Variant.of(rules)), rules, spot((1, 1), upcard, "hit stand double"), Move.STAND)
    assert verdict.charted is verdict.best is right
