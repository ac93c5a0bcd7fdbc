import json
from collections import Counter

import pytest

from bot.casino.admin import moderation
from bot.casino.coaching import charts
from bot.casino.drill import lessons
from bot.casino.drill.counting import right_answers
from bot.casino.drill.lessons import Course
from bot.casino.drill.questions import COUNTS_OFFERED, RETURNS_AFTER
from bot.casino.economy.drill_pay import Unpaid
from bot.casino.players import privacy, standings
from bot.coach.chart import HandKind, Holding
from bot.coach.table import Variant
from bot.engine.cards import total, value
from bot.engine.presets import PRESETS
from bot.engine.rules import Move, Rules
from bot.store.drills import SET_SIZE, Topic, Trend
from tests.support.club import ANN, LOSES_ON_STAND, MOD, SERVER
from tests.support.student import Student, answer_to, hi_lo_sum, indices_of, play_asked, solved

HITS_20_AGAINST_6 = ("T 6 T T 5", "hit")
STANDS_ON_16_AGAINST_7 = ("T 7 6 T", "stand")


@pytest.fixture
def ann(club, values):
    club.house.values[values.variant] = values
    return Student(club)


def marked(club, preset=None):
    rules = club.do(ANN, charts.rules_of, preset)
    return club.do(ANN, charts.wanted, solved(Variant.of(rules)), rules, preset, True).marks


def cell(spot):
    return spot.holding, value(spot.upcard)


def test_a_missed_hand_comes_back_and_nothing_is_staked(club, ann):
    missed = ann.open()
    lesson = ann.answer(right=False)
    assert club.do(ANN, lessons.answer, 0, answer_to(missed)).drill == lesson.drill == ann.open().drill
    for _ in range(RETURNS_AFTER):
        assert lesson.spot != missed.spot
        lesson = ann.answer()
    assert lesson.spot == missed.spot
    after = ann.answer().drill
    assert (after.answered, after.correct, after.missed, after.marks) == (5, 4, (), "01111")
    assert (club.chips(ANN), club.do(ANN, standings.standing, ANN).stats.moves) == (1000, 0)


@pytest.mark.parametrize(
    ("topic", "kind"), [("hard", HandKind.HARD), ("soft", HandKind.SOFT), ("pairs", HandKind.PAIR)]
)
def test_a_topic_asks_only_its_own_hands(ann, topic, kind):
    ann.answer(3, right=False)
    ann.open(topic)
    assert {ann.answer().spot.holding.kind for _ in range(40)} == {kind}


def test_sets_are_scored_and_make_a_trend_for_each_topic(club, ann):
    for topic, right in [("soft", 5), ("pairs", 20), ("soft", 12), *(("soft", n) for n in (9, 10, 11, 12))]:
        ann.open(topic)
        lessons = [ann.answer(right=number < right) for number in range(SET_SIZE)]
        assert [bool(each.score) for each in lessons] == [False] * 19 + [True]
        assert lessons[-1].score.marks == ("1" * right).ljust(20, "0")
        assert lessons[-1].score.record == (lessons[-1].score.trend.scores == (5, 12))
    assert club.do(ANN, standings.standing, ANN).trends == [
        Trend(Topic.SOFT, (12, 9, 10, 11, 12), 12, 6),
        Trend(Topic.PAIRS, (20,), 20, 1),
    ]


def test_sets_are_downloaded_and_deleted_with_the_rest(club, ann):
    ann.answer(SET_SIZE)
    [held] = json.loads(club.work(privacy.download, SERVER, ANN.user, 10**6)[1])["drill_sets"]
    assert held == {"topic": "everything", "correct": 20, "at": "2027-01-15T12:00:00+00:00"}
    club.do(ANN, privacy.delete, club.do(ANN, privacy.ask_to_delete))
    assert club.db.execute("SELECT count(*) FROM drill_sets").fetchone() == (0,)


def test_the_same_course_carries_on_and_another_starts_a_set_that_old_buttons_cannot_answer(club, ann):
    ann.open("hard")
    before = ann.answer(2)
    assert ann.open("hard").drill == before.drill
    other = ann.open("hard", "european")
    assert other.drill.marks == ""
    assert club.do(ANN, lessons.answer, before.drill.number, Move.STAND) == other


@pytest.mark.parametrize(("topic", "given"), [("count", Move.STAND), ("hard", 3), ("hard", Move.INSURE)])
def test_an_answer_of_the_wrong_sort_changes_nothing(club, ann, topic, given):
    asked = ann.open(topic)
    assert club.do(ANN, lessons.answer, asked.drill.number, given) == asked


def test_a_drill_from_the_first_release_carries_on(club, ann):
    ann.open()
    club.db.execute("DELETE FROM drills")
    club.db.execute(
        "INSERT INTO drills (wallet, answered, correct, cards, missed)"
        " SELECT id, 7, 6, '6S TH 6D', ? FROM wallets",
        ('[[8, ["TS", "9H", "7D"]]]',),
    )
    lesson = club.do(ANN, lessons.answer, 7, Move.STAND)
    assert (lesson.mark.right, lesson.spot.hand, lesson.drill.marks) == (True, ("9H", "7D"), "1")


def test_a_preset_judges_by_its_own_rules_and_leaves_the_servers(club, ann):
    for preset, right in [("european", Move.HIT), (None, Move.DOUBLE)]:
        number = ann.open("hard", preset).drill.number
        club.db.execute("UPDATE drills SET cards = 'TS 6H 5D'")
        assert club.do(ANN, lessons.answer, number, Move.DOUBLE).mark.verdict.charted is right
        assert club.do(ANN, charts.rules_of, None) == Rules()
    assert ((Holding(HandKind.HARD, 11), 10) in marked(club, "european"), marked(club)) == (True, frozenset())


def test_the_european_drill_offers_only_that_games_moves(ann):
    ann.open("everything", "european")
    for spot in (ann.answer().spot for _ in range(100)):
        may_double = len(spot.hand) == 2 and total(spot.hand) in [(9, False), (10, False), (11, False)]
        assert (Move.DOUBLE in spot.moves, Move.SURRENDER in spot.moves) == (may_double, False)


def test_weak_spots_come_from_the_table_and_the_drill_and_clear_after_two_right_answers(club, ann):
    assert ann.open("weak").weak_spots == 0
    club.play(ANN, 10, *STANDS_ON_16_AGAINST_7)
    club.play(ANN, 10, *HITS_20_AGAINST_6)
    missed = cell(ann.open("soft").spot)
    ann.answer(right=False)
    weak = {(Holding(HandKind.HARD, 16), 7), (Holding(HandKind.PAIR, 10), 6), missed}
    assert marked(club) == weak

    lesson, asked = ann.open("weak"), Counter()
    while lesson.weak_spots:
        asked[cell(lesson.spot)] += 1
        lesson = ann.answer()
    assert ({each: asked[each] for each in weak}, marked(club)) == (dict.fromkeys(weak, 2), frozenset())
    assert asked.total() <= 7

    club.play(ANN, 10, *STANDS_ON_16_AGAINST_7)
    assert marked(club) == {(Holding(HandKind.HARD, 16), 7)}


def test_a_mistake_with_three_cards_is_asked_with_three(club, ann):
    club.play(ANN, 10, "A 4 2 T 5 T 9", "hit hit stand")
    spot = ann.open("weak").spot
    assert (cell(spot), len(spot.hand)) == ((Holding(HandKind.SOFT, 18), 4), 3)


@pytest.mark.parametrize("topic", sorted(set(Topic) - {Topic.EVERYTHING}))
def test_only_the_mixed_topic_pays(club, ann, topic):
    club.play(ANN, "all", LOSES_ON_STAND, "stand")
    ann.open(topic)
    lesson = ann.answer(12)
    assert (lesson.offer.unpaid, lesson.drill.earned, club.chips(ANN)) == (Unpaid.OTHER_TOPIC, 0, 0)
    ann.answer(3, right=False)
    assert ann.open(*club.do(ANN, lessons.course_for_chips)).drill.missed == ()
    assert (ann.answer(9).paid, ann.answer().paid) == (0, 50_00)


def test_the_practise_button_keeps_the_topic_of_a_player_who_has_chips(club, ann):
    ann.open("pairs", "reno")
    assert club.do(ANN, lessons.course_for_chips) == Course(Topic.PAIRS, "reno")


@pytest.mark.parametrize("preset", ["standard", "european", "reno"])
def test_counting_deals_through_a_real_shoe_and_then_shuffles(ann, preset):
    lesson, decks, seen, shuffles, places = ann.open("count", preset), PRESETS[preset].decks, (), 0, set()
    for number in range(1, 101):
        shoe = lesson.drill.shoe
        assert bool(shoe.table) == bool(number % 5)
        if shoe.earlier != seen:
            assert (shoe.earlier, len(seen) > 30 * decks) == ((), True)
            shuffles += 1
        seen = shoe.seen
        assert max(Counter(seen).values()) <= decks
        if shoe.table:
            places.add(hi_lo_sum(seen) - lesson.drill.lowest)
        lesson = ann.answer(right=number % 3 > 0)
        assert lesson.mark.right == (number % 3 > 0)
    assert shuffles >= 3
    assert places == set(range(COUNTS_OFFERED))


def test_a_true_count_has_a_button_however_its_fraction_is_treated(ann):
    lesson, fractions = ann.open("count"), 0
    for _ in range(600):
        right, lowest = right_answers(lesson.drill.shoe), lesson.drill.lowest
        assert right <= set(range(lowest, lowest + COUNTS_OFFERED))
        fractions += len(right) > 1
        lesson = ann.answer()
    assert fractions > 30


@pytest.mark.parametrize("preset", ["standard", "european"])
def test_deviations_go_by_the_index_and_keep_clear_of_it(ann, preset):
    lesson, asked = ann.open("deviations", preset), set()
    for number in range(400):
        play = play_asked(lesson)
        assert 0.5 < abs(lesson.drill.true_count - play.index) < 5
        asked.add((play, lesson.drill.true_count > play.index))
        lesson = ann.answer(right=number % 9 > 0)
        assert lesson.mark.right == (number % 9 > 0)
    assert len(asked) == 2 * len(indices_of(PRESETS[preset]))
    assert lesson.drill.slips == ()


def test_a_deviation_that_new_rules_forbid_is_withdrawn(club, ann):
    lesson = ann.open("deviations")
    while Move.SURRENDER not in lesson.spot.moves:
        lesson = ann.answer()
    club.do(MOD, moderation.configure, {"hole_card": "none", "double": "9-11"})
    now = club.do(ANN, lessons.answer, lesson.drill.number, Move.HIT, indices_of(PRESETS["european"]))
    assert (now.mark, now.drill.marks, Move.SURRENDER in now.spot.moves) == (None, "", False)


def test_a_set_outlasts_a_change_to_what_a_blackjack_pays(club, ann):
    ann.open("hard")
    before = ann.answer(3).drill
    club.do(MOD, moderation.configure, {"blackjack_pays": "6:5"})
    assert club.do(ANN, lessons.resume).drill == before


def test_an_answer_is_not_marked_by_rules_that_came_in_after_its_question(club, ann):
    ann.open("hard")
    number = ann.answer(3).drill.number
    club.db.execute("UPDATE drills SET cards = 'TS 6H 5D'")
    club.do(MOD, moderation.configure, {"hole_card": "none"})
    now = club.do(ANN, lessons.answer, number, Move.DOUBLE)
    assert (now.mark, now.drill.marks, now.drill.slips, now.drill.answered) == (None, "", (), 3)


@pytest.mark.parametrize("answered", [3, 4])
def test_another_number_of_decks_brings_a_fresh_shoe(club, ann, answered):
    ann.open("count")
    ann.answer(answered)
    club.do(MOD, moderation.configure, {"decks": 1})
    shoe = ann.open().drill.shoe
    assert (shoe.decks, shoe.earlier, bool(shoe.table)) == (1, (), True)
