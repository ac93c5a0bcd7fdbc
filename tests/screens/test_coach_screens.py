from functools import cache

import pytest

from bot.casino.coaching.charts import Chart
from bot.casino.coaching.hints import HintQuestion
from bot.casino.coaching.puzzle import Answered, Solved
from bot.casino.coaching.weak_spots import WeakSpot
from bot.coach import practice
from bot.coach.chart import UPCARDS, Cell, HandKind, Holding, chart
from bot.coach.close_calls import CloseCall
from bot.coach.grading import Spot, judge, worth
from bot.coach.solver import solve
from bot.coach.table import Variant
from bot.engine.presets import PRESETS
from bot.engine.rules import INSURANCE_MOVES, Move, Rules
from bot.model.settings import CardStyle
from bot.screens.coaching import advice, puzzle_hand, strategy_chart
from bot.screens.language import ENGLISH

solved = cache(solve)
TWELVE = practice.spot(("4S", "KH", "2D"), Rules())
FINE_POINT = "Fine point: with exactly king and 2, hitting does even better."
RULE = "Stand on hard 12 against a dealer 4."


def test_a_hint_gives_the_charts_move_and_then_the_fine_point(values):
    text = advice.hint(ENGLISH, HintQuestion(TWELVE, Rules(), 100_00, False, None), values).text
    assert text.startswith(
        f"## Stand\nThat's the chart's move for hard 12 against a dealer 4.\n{FINE_POINT}\n"
    )
    plain = practice.spot(("4S", "9H", "3D"), Rules())
    assert (
        "Fine point"
        not in advice.hint(ENGLISH, HintQuestion(plain, Rules(), 100_00, False, None), values).text
    )


def test_a_tip_is_one_line_on_a_mistake_or_a_fine_point(values):
    def tip(spot, move):
        return advice.tip(ENGLISH, judge(values, Rules(), spot, move))

    assert tip(TWELVE, Move.STAND) == "Fine point: hit with exactly king and 2."
    assert tip(TWELVE, Move.SURRENDER) == RULE
    assert "Decline insurance" in tip(Spot(("KH", "2D"), "AS", INSURANCE_MOVES), Move.INSURE)


def chart_text(rules, in_words, weak_spots=None):
    rows = chart(solved(Variant.of(rules)), rules)
    return strategy_chart.as_text(ENGLISH, Chart(rules, rows, None, in_words, weak_spots)).text


@pytest.mark.parametrize(
    "rules", [Rules(), Rules(1, "hit"), Rules(8, "hit", False), PRESETS["european"], PRESETS["reno"]], ids=str
)
def test_the_charts_text_fits_a_phone_and_a_message(rules):
    _, grid, legend = chart_text(rules, False).split("```")
    assert max(map(len, grid.splitlines())) <= 28
    letters = {letter for line in grid.splitlines() if "10" not in line[6:] for letter in line[6:].split()}
    assert {letter for letter in letters if f"`{letter}`" not in legend} == set()
    assert len(chart_text(rules, True)) < 4096


def test_a_marked_total_gets_a_line_of_its_own():
    weak = WeakSpot(Holding(HandKind.HARD, 13), 3, Cell(Move.STAND, None), Move.STAND)
    assert "\n   13 S>S S S S H H H  H H\n   14 S S" in chart_text(Rules(), False, (weak,))
    assert "- Stand on hard 13 against a dealer 3." in chart_text(Rules(), True, (weak,))


@pytest.mark.parametrize("in_words", [False, True])
def test_a_chart_with_every_cell_marked_still_fits(values, in_words):
    weak = tuple(
        WeakSpot(Holding(row.kind, row.number), upcard, cell, cell.otherwise or cell.move)
        for row in chart(values, Rules())
        for upcard, cell in zip(UPCARDS, row.cells, strict=True)
    )
    text = chart_text(Rules(), in_words, weak)
    assert (len(text) < 4096, text.endswith("There are 352 more to drill.")) == (True, True)


def test_the_charts_text_gives_its_moves():
    assert "\n   18 S d d d d S S H  H H\n" in chart_text(Rules(), False)
    spoken = chart_text(Rules(), True)
    assert "`" not in spoken
    assert "**Hard 12.** Against 4 to 6: Stand. Against the rest: Hit.\n" in spoken
    assert "Against 7 and 8: Hit. Against 9, 10 and ace: Surrender, else hit." in spoken
    assert "**Pair of aces.** Against any card: Split.\n" in spoken


@pytest.mark.parametrize(
    ("cards", "closed", "rule"),
    [
        ("6S 2H 3D 6C", "double", "Hit hard 11 against a dealer 6."),
        ("4S AH 2D 5C", "double", "Stand on soft 18 against a dealer 4."),
        ("TS 2H 3D TC", "surrender", "Hit hard 15 against a dealer 10."),
        ("6S 8H 8D", "split", "Stand on hard 16 against a dealer 6."),
    ],
)
def test_the_coach_says_when_the_charts_move_is_not_open(values, cards, closed, rule):
    upcard, *hand = cards.split()
    spot = Spot(tuple(hand), upcard, (Move.HIT, Move.STAND))
    hint = advice.hint(ENGLISH, HintQuestion(spot, Rules(), 100_00, False, None), values).text
    assert f"The chart says to {closed} " in hint and f"can't right now. {rule.split()[0]} instead." in hint
    verdict = judge(values, Rules(), spot, list(worth(values, spot))[-1])
    assert advice.tip(ENGLISH, verdict) == f"Can't {closed}? {rule}"


@pytest.mark.parametrize("cards", [("TS", "2H", "3D", "TC"), ("TS", "5H", "TC")])
def test_the_puzzle_says_what_a_long_hand_cannot_do(values, cards):
    call = CloseCall(cards, worth(values, practice.spot(cards, Rules())))
    outcome = Solved(1, Rules(), CardStyle.WORDS, [Answered(call, call.best, 1)], 1, 1, 0, False, True, False)
    assert ("can't double or surrender" in puzzle_hand.puzzle(ENGLISH, outcome).text) == (len(cards) == 4)
