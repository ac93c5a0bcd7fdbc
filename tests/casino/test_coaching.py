import pytest

from bot.casino.admin import imports, moderation
from bot.casino.coaching import hints
from bot.casino.play import clocks, grades, solo, tables
from bot.casino.players import preferences, standings
from bot.coach.grading import worth
from bot.engine.rules import Move, Rules
from bot.model import refusals as no
from bot.store.rankings import Ranking
from bot.store.stats import RANKED_MOVES
from tests.support.club import ANN, BOB, MOD, WINS_ON_STAND

HITS_20_AGAINST_6 = ("T 6 T T 5", "hit")


@pytest.fixture
def coached(club, values):
    club.house.values[values.variant] = values
    return club


def standing(club):
    return club.do(ANN, standings.standing, ANN)


def test_a_mistake_is_priced_and_the_split_adds_up(coached, values):
    coached.play(ANN, 100, *HITS_20_AGAINST_6)
    coached.play(ANN, 100, WINS_ON_STAND, "stand")
    own, worths = standing(coached), values.values([10, 10], 6)
    assert (own.stats.moves, own.stats.best_moves) == (2, 1)
    assert own.split.mistakes == round((worths[Move.HIT] - worths[Move.STAND]) * 100_00)
    assert (own.split.edge, sum(own.split)) == (-66, own.stats.won)


def test_a_habit_takes_three_times(coached):
    for _ in range(3):
        assert standing(coached).habits == []
        coached.play(ANN, 1, *HITS_20_AGAINST_6)
    assert [habit[:5] for habit in standing(coached).habits] == [(("pair", 10), 6, "hit", "stand", 3)]


def test_a_missed_fine_point_counts_toward_the_edge_and_is_no_mistake(coached, values):
    coached.do(ANN, preferences.choose, True)
    for _ in range(3):
        tip = coached.play(ANN, 100, "T 4 2 T T", "stand").seats[0].tip
    own, worths = standing(coached), values.values([10, 2], 4)
    assert (own.stats.moves, own.stats.best_moves, own.split.mistakes, own.habits) == (3, 3, 0, [])
    gap = worths[Move.HIT] - worths[Move.STAND]
    assert own.split.edge == -round((values.house_edge(Rules()) + gap) * 300_00)
    assert (tip.cost, tip.charted, tip.best) == (0, "stand", "hit")


def test_the_best_move_for_the_exact_cards_is_right_and_needs_no_tip(coached):
    coached.do(ANN, preferences.choose, True)
    assert coached.play(ANN, 100, "T 4 2 T 9 T", "hit").seats[0].tip is None
    assert standing(coached).stats[-2:] == (1, 1)


def test_a_tip_puts_a_mistake_before_a_fine_point(coached):
    coached.do(ANN, preferences.choose, True)
    tip = coached.play(ANN, 10, "T T 2 7 4 2 T", "hit hit hit").seats[0].tip
    assert (tip.spot.holding, tip.charted) == (("hard", 18), "stand")


@pytest.mark.parametrize(
    ("stored", "shown"),
    [
        (("hard 12", 4, "stand", "hit"), False),
        (("hard 12", 4, "double", "hit"), False),
        (("hard 16", 10, "hit", "stand"), False),
        (("hard 15", 10, "surrender", "hit"), False),
        (("hard 16", 10, "hit", "surrender"), True),
        (("hard 16", 10, "stand", "hit"), True),
        (("hard 4", 6, "stand", "hit"), True),
        (("insurance", 1, "insure", "decline"), True),
    ],
)
def test_a_stored_habit_is_shown_only_if_the_chart_agrees(coached, stored, shown):
    coached.play(ANN, 1, WINS_ON_STAND, "stand")
    coached.db.execute("INSERT INTO habits SELECT wallet, ?, ?, ?, ?, 5, 100 FROM stats", stored)
    assert len(standing(coached).habits) == shown


def test_a_habit_with_aces_that_cannot_be_split_is_not_judged_by_another_row(coached):
    coached.play(ANN, 1, WINS_ON_STAND, "stand")
    coached.db.execute("INSERT INTO habits SELECT wallet, 'soft 12', 6, 'double', 'hit', 5, 100 FROM stats")
    assert [(habit.instead, habit.closed) for habit in standing(coached).habits] == [("hit", None)]


def test_rounds_played_before_the_table_is_ready_are_graded_after(club, values):
    club.play(ANN, 100, *HITS_20_AGAINST_6)
    assert (standing(club).stats.moves, club.work(grades.awaited_variants)) == (0, {values.variant})
    club.house.values[values.variant] = values
    club.work(grades.catch_up)
    club.work(grades.catch_up)
    assert (standing(club).stats.moves, club.work(grades.awaited_variants)) == (1, set())


def test_a_reset_drops_the_grades_that_were_waiting(club):
    club.play(ANN, 100, *HITS_20_AGAINST_6)
    club.do(MOD, imports.reset, club.do(MOD, imports.preview_reset).ticket)
    assert club.work(grades.awaited_variants) == set()


def test_a_hint_leaves_the_hand_alone_and_only_that_move_uncounted(coached):
    view = coached.play(ANN, 10, "5 T 4 8 T")
    assert coached.do(ANN, hints.ask, view.game.id).spot.hand == view.game.round.seats[0].hands[0].cards
    coached.press(ANN, view, "hit stand")
    assert standing(coached).stats.moves == 1


def test_a_move_is_judged_among_those_that_could_be_paid_for(coached, values):
    view = coached.play(ANN, "all", "5 6 6 T T 2")
    assert list(worth(values, coached.do(ANN, hints.ask, view.game.id).spot)) == ["hit", "stand", "surrender"]
    coached.press(ANN, view, "hit")
    assert standing(coached).split.mistakes == 0


def test_a_split_hand_is_judged_without_surrender(coached):
    coached.play(ANN, 10, "8 T 8 9 7 T T", "split hit stand")
    assert standing(coached).stats[-2:] == (3, 3)


def test_taking_insurance_is_a_mistake(coached):
    coached.play(ANN, 100, "T A 9 7", "insure stand")
    assert standing(coached).split.mistakes == round(50_00 * (3 * 95 / 309 - 1))


def test_idle_moves_are_not_graded(coached):
    view = coached.play(ANN, 10, "2 T 3 9 T")
    coached.clock.now += 120
    coached.work(clocks.expire, view.game.id)
    assert (standing(coached).stats.graded, standing(coached).stats.moves) == (1, 0)
    assert standing(coached).habits == []


def test_tips_are_off_until_asked_for(coached):
    assert coached.play(ANN, 10, *HITS_20_AGAINST_6).seats[0].tip is None
    coached.do(ANN, preferences.choose, True)
    assert coached.play(ANN, 10, *HITS_20_AGAINST_6).seats[0].tip.best is Move.STAND
    assert coached.play(ANN, 10, WINS_ON_STAND, "stand").seats[0].tip is None


def test_a_server_can_switch_hints_off(club):
    view = club.play(ANN, 10, WINS_ON_STAND)
    club.do(MOD, moderation.configure, {"hints": False})
    with pytest.raises(no.HintsOff):
        club.do(ANN, hints.ask, view.game.id)


def test_a_hint_at_a_table_is_about_ones_own_hand(club):
    club.stack("TS 5H 9D TC 6H 8D")
    table = club.do(ANN, tables.open_lobby, "5").game.id
    club.do(BOB, tables.join, table)
    club.do(ANN, tables.deal, table)
    assert club.do(BOB, hints.ask, table).spot[:2] == (("5H", "6H"), "9D")


def test_accuracy_is_ranked_from_the_stated_number_of_moves(coached):
    for _ in range(RANKED_MOVES):
        assert coached.do(ANN, standings.top, Ranking.ACCURACY).own is None
        coached.play(ANN, 1, WINS_ON_STAND, "stand")
    assert coached.do(ANN, standings.top, Ranking.ACCURACY).own.score == 1


def test_the_curve_stays_short_and_ends_at_the_present(coached):
    for _ in range(301):
        view = coached.do(ANN, solo.bet, "1")
        while not view.game.round.finished:
            view = coached.press(ANN, view, view.game.round.legal_moves(0)[1])
    own = standing(coached)
    assert [point.rounds for point in own.curve] == [*range(4, 301, 4), 301]
    assert own.curve[-1][1:] == (own.stats.won, pytest.approx(own.split.edge + own.split.mistakes, abs=1))
