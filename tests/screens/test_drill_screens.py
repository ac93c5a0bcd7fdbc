import re
from random import Random

import pytest

from bot.casino.drill.lessons import Lesson, Score
from bot.casino.drill.questions import CountMark, DeviationMark, HandMark
from bot.casino.economy.drill_pay import Offer, Unpaid
from bot.coach import practice
from bot.coach.chances import chances
from bot.coach.chart import HandKind, Holding
from bot.coach.grading import Spot, judge, worth
from bot.coach.indices import Index
from bot.coach.table import Variant
from bot.engine.presets import PRESETS
from bot.engine.rules import Move, Rules
from bot.model.settings import CardStyle
from bot.screens.coaching import reasons
from bot.screens.drill import drill_set
from bot.screens.language import ENGLISH
from bot.store.drills import CountedShoe, Drill, Topic, Trend
from tests.support.student import solved

RULES = PRESETS["standard"]
FINE_POINT = "Fine point: with exactly king and 2, hitting does even better."
RULE = "Stand on hard 12 against a dealer 4."
SHOE = CountedShoe(6, ("2S", "3S"), (("KS", "7H"), ("5D", "6D", "4C"), ("AS", "9H")))


def spot_of(cards, rules=RULES):
    return practice.spot(tuple(cards.split()), rules)


TWELVE = spot_of("4S KH 2D")


def marked(spot, move, rules=RULES):
    return HandMark(judge(solved(Variant.of(rules)), rules, spot, move), chances(rules, spot))


def screen(spot=TWELVE, offer=None, drill=None, rules=RULES, cards=CardStyle.WORDS, **outcome):
    drill = drill or Drill(4, 3, earned=3, marks="1011")
    return drill_set.drill(ENGLISH, Lesson(drill, rules, spot, cards, offer, **outcome))


def counting(shoe=SHOE, **details):
    return screen(None, drill=Drill(topic=Topic.COUNT, shoe=shoe, lowest=-2), **details)


def labels(shown):
    return [[button.label + "!" * (not button.live) for button in row] for row in shown.rows]


@pytest.mark.parametrize(
    ("move", "start"),
    [
        (Move.STAND, f"## Right!\n> {RULE}\n> {FINE_POINT}"),
        (Move.HIT, "## Right!\n> A fine point, well spotted! With exactly king and 2 "),
        (
            Move.DOUBLE,
            f"## Not quite\n> {RULE}\n> A card busts you 31% of the time. Stand, and the dealer busts 40%.",
        ),
    ],
)
def test_the_drill_marks_by_the_chart(move, start):
    shown = screen(mark=marked(TWELVE, move))
    assert shown.text.startswith(start)
    assert shown.footer == "Everything · 3 of 4 right · 16 to go"


@pytest.mark.parametrize(
    ("cards", "move", "preset", "why"),
    [
        (
            "7S TH 6D",
            "stand",
            "standard",
            "busts you 61% of the time, but standing wins only when the dealer busts: 26%",
        ),
        ("6S 6H 5D", "hit", "standard", "The dealer busts 42% of the time. A double wins 64% and loses 30%."),
        ("TS TH 6D", "hit", "standard", "A card busts you 61% of the time, and the dealer busts only 23%."),
        ("8S TH TD", "hit", "standard", "A card busts you 92% of the time, while standing wins 86%."),
        (
            "AS TH 7D",
            "surrender",
            "standard",
            "wins 17% of the time and loses 64%. That beats giving up half.",
        ),
        ("2S AH 6D", "double", "standard", "only a hit lets you draw again"),
        (
            "6S TH TD",
            "split",
            "standard",
            "The dealer busts 42% of the time, and these cards do better together.",
        ),
        (
            "9S AH 7D",
            "stand",
            "standard",
            "No card can bust you. The dealer busts 23%, and standing loses 53%.",
        ),
        (
            "TS 6H 5D",
            "double",
            "european",
            "The dealer draws to blackjack 8% of the time, and takes both bets.",
        ),
    ],
)
def test_a_wrong_answer_is_told_why(cards, move, preset, why):
    rules = PRESETS[preset]
    assert why in screen(mark=marked(spot_of(cards, rules), Move(move), rules)).text


def test_a_double_that_only_the_exact_cards_justify_quotes_no_figures_against_it():
    rules = Rules(decks=1)
    why = reasons.why(ENGLISH, *marked(spot_of("2D AS 6H", rules), Move.HIT, rules))
    assert why == "The dealer busts 35% of the time, which is just enough to make a double pay."


@pytest.mark.parametrize("preset", ["standard", "european", "reno"])
def test_no_reason_contradicts_its_own_figures(preset):
    rng, rules = Random(5), PRESETS[preset]
    for spot in (practice.spot(practice.deal(rng), rules) for _ in range(500)):
        for mark in (marked(spot, move, rules) for move in spot.moves):
            if not mark.right:
                why, found = reasons.why(ENGLISH, *mark), mark.chances
                assert "%" in why and " 0%" not in why, why
                assert "No card" not in why or found.card_busts == 0
                assert "wins only when" not in why or found.standing_wins == found.dealer_busts
                assert "A double wins" not in why or (found.card_wins > found.card_loses) != ("only" in why)
                assert "beats giving up" not in why or found.standing_loses - found.standing_wins < 0.5
                drawing, standing = (
                    found.card_wins - found.card_loses,
                    found.standing_wins - found.standing_loses,
                )
                assert "With another card" not in why or drawing < standing + 0.005


@pytest.mark.parametrize(
    ("cards", "closed", "rule"),
    [
        ("6S 2H 3D 6C", "double", "Hit hard 11 against a dealer 6."),
        ("TS 2H 3D TC", "surrender", "Hit hard 15 against a dealer 10."),
    ],
)
def test_the_drill_says_when_the_charts_move_is_not_open(values, cards, closed, rule):
    spot = spot_of(cards)
    assert f"> Can't {closed}? {rule}" in screen(mark=marked(spot, list(worth(values, spot))[-1])).text


@pytest.mark.parametrize(
    ("cards", "rows"),
    [
        ("6S 8H 8D", [["Hit", "Stand", "Double"], ["Split", "Surrender", "Topics"]]),
        ("6S 8H 7D", [["Hit", "Stand", "Double"], ["Surrender", "Topics"]]),
        ("6S 8H 2D 3C", [["Hit", "Stand", "Double!"], ["Topics"]]),
    ],
)
def test_only_double_is_ever_shown_dead(cards, rows):
    assert labels(screen(spot_of(cards))) == rows


def test_a_dealer_with_no_hole_card_is_drawn_with_none():
    assert ["face down" in screen(rules=PRESETS[name]).text for name in ("standard", "european")] == [
        True,
        False,
    ]


def test_the_drill_says_what_it_pays_and_why_not():
    assert "7 more right answers earn **50 chips**" in screen(offer=Offer(50_00, None, 0)).text
    for reason in Unpaid:
        assert "earn" not in screen(offer=Offer(50_00, reason, 0)).text
    assert "pays again <t:86400:R>" in screen(offer=Offer(50_00, Unpaid.DAY_LIMIT, 86400)).text
    assert labels(screen(offer=Offer(50_00, Unpaid.OTHER_TOPIC, 0)))[-1][-1] == "Earn chips"
    right = marked(TWELVE, Move.STAND)
    paid = screen(mark=right, paid=50_00)
    assert ("Here's 50 chips" in paid.text, labels(paid)[-1][-1]) == (True, "Bet…")
    assert labels(screen(offer=Offer(50_00, None, 0), mark=right, paid=50_00))[-1] == ["Surrender", "Topics"]


def test_a_set_ends_with_its_score_and_no_question():
    score = Score("0" + "1" * 19, Trend(Topic.EVERYTHING, (14, 16, 19), 19, 3), record=True)
    shown = screen(mark=marked(TWELVE, Move.STAND), score=score)
    assert shown.text.endswith(
        f"## You scored 19 of 20\n🟥{'🟩' * 9}\n{'🟩' * 10}\nYour best yet!\n"
        "Your latest sets: 14 → 16 → **19** of 20"
    )
    assert labels(shown) == [["Next set", "Chart my mistakes"], ["Topics"]]


def test_counting_opens_with_its_lesson_and_gives_the_count_only_when_it_is_needed():
    assert (counting().text.count("\n- "), "so far is **+2**" in counting().text) == (3, True)
    assert labels(counting()) == [["−2", "−1", "0", "+1"], ["+2", "+3", "+4", "+5"], ["Topics"]]
    assert not any(figure in counting(mark=CountMark(SHOE, 3)).text for figure in ("+2", "+3"))
    wrong = counting(mark=CountMark(SHOE, 1)).text
    assert (wrong.count("\u00a0+1"), wrong.count("\u00a0−1")) == (3, 2)
    assert "Low cards: 3. High cards: 2. The count was +2, and is now **+3**." in wrong
    assert "+3 ÷ 6 is a true count of +0.5." in counting(mark=CountMark(SHOE.cleared(), 0)).text


def test_a_crowded_round_fits_a_phone():
    hands = (("2S",) * 9, ("AS",) * 11, *(("8S", "2H", "3D"),) * 6)
    text = counting(CountedShoe(8, (), hands), cards=CardStyle.LETTERS).text
    assert max(map(len, "".join(text.split("```")[1::2]).splitlines())) <= 28
    assert [len(re.findall(rf"\| ?{rank} ", text)) for rank in "2A83"] == [15, 11, 6, 6]


def test_a_deviation_names_its_index():
    play, moves = Index(Holding(HandKind.HARD, 12), 4, Move.STAND, Move.HIT, -0.4), (Move.HIT, Move.STAND)
    drill, spot = Drill(topic=Topic.DEVIATIONS, true_count=2, moves=moves), Spot(*TWELVE[:2], moves)
    opening = screen(spot, drill=drill)
    assert (opening.text.count("\n- "), labels(opening)[0]) == (3, ["Hit", "Stand"])
    assert screen(spot, drill=drill, mark=DeviationMark(play, -2, Move.STAND)).text.startswith(
        "## Not quite\n> For hard 12 against a dealer 4, the index is **−0.4**.\n"
        "> A count of −2 is below the index: **Hit**."
    )


@pytest.mark.parametrize(
    ("cards", "preset", "said"),
    [("TS 9H 7D", "standard", True), ("TS 9H 7D", "european", False), ("2S 9H 3D", "standard", False)],
)
def test_a_deviation_sets_surrender_aside_where_it_would_be_best(cards, preset, said):
    drill = Drill(topic=Topic.DEVIATIONS, moves=(Move.HIT, Move.STAND))
    text = screen(spot_of(cards)._replace(moves=drill.moves), drill=drill, rules=PRESETS[preset]).text
    assert ("can't surrender" in text) == said
