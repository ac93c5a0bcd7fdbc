import itertools
import json
import re
from datetime import UTC, datetime

import pytest

from bot.casino import agenda
from bot.casino.admin import imports
from bot.casino.coaching import hints
from bot.casino.contests import stages
from bot.casino.economy import gifts
from bot.casino.play import grades, solo, tables
from bot.casino.players import champions, members, privacy, standings
from bot.casino.players.champions import SeasonWon, Titles
from bot.engine.chips import decimal
from bot.model.periods import Period, seasons_on
from bot.model.request import DAY, Person
from bot.screens.language import ENGLISH
from bot.screens.players import champion_list
from bot.store import season_totals
from bot.store.rankings import Ranking
from bot.store.stats import RANKED_MOVES
from tests.casino.test_tournaments import in_the_final, next_stage, opened, wait
from tests.support.club import ANN, BOB, CAT, LOSES_ON_STAND, MOD, SERVER, WINS_ON_STAND

RUNNING = (Period.WEEK, Period.MONTH, Period.ALL_TIME)
DAN = Person(4, "Dan")
LAST_SECOND = "2027-01-31 23:59:59"
"""Of a week and of a month."""


def at(moment):
    return datetime.fromisoformat(moment).replace(tzinfo=UTC).timestamp()


def win(club, person, amount=10):
    return club.play(person, amount, WINS_ON_STAND, "stand")


def board(club, by, period):
    return [(row.name, row.score) for row in club.do(ANN, standings.top, by, 0, period).page.rows]


def moves(club):
    return {each.period: (each.moves, each.best_moves) for each in season_totals.of_wallet(club.db, 1)}


def results(club, *, weeks=False):
    pages = [club.do(ANN, champions.champions).page]
    while pages[-1].more:
        pages.append(club.do(ANN, champions.champions, len(pages)).page)
    return [
        (each.season.key, *(row.name for place in each.podium for row in place.named))
        if isinstance(each, SeasonWon)
        else each.winner
        for page in pages
        for each in page.rows
        if weeks or not (isinstance(each, SeasonWon) and each.season.is_week)
    ]


def titles(club, person):
    return club.do(ANN, standings.standing, person).titles


def january(club):
    for amount, person in enumerate((DAN, CAT, BOB, ANN), 1):
        win(club, person, amount)


def hold_tournament(club, winner, other):
    next_stage(club, in_the_final(club, winner, other))


@pytest.mark.parametrize(
    ("moment", "week", "week_ends", "month", "month_ends"),
    [
        ("2027-01-03 23:59:59", "2026-W53", "2027-01-04", "2027-01", "2027-02-01"),
        ("2027-01-04", "2027-W01", "2027-01-11", "2027-01", "2027-02-01"),
        ("2028-02-29", "2028-W09", "2028-03-06", "2028-02", "2028-03-01"),
        ("2029-12-31", "2030-W01", "2030-01-07", "2029-12", "2030-01-01"),
    ],
)
def test_weeks_are_iso_weeks_and_months_are_calendar_months(moment, week, week_ends, month, month_ends):
    found = [(each.key, each.days.stop * DAY) for each in seasons_on(int(at(moment) // DAY))]
    assert found == [(week, at(week_ends)), (month, at(month_ends))]


def test_each_period_counts_its_own_rounds_and_nothing_is_wiped(club):
    club.clock.now = at(LAST_SECOND)
    win(club, ANN, 100)
    club.clock.now += 1
    win(club, BOB, 30)
    club.clock.now += 7 * DAY
    club.play(BOB, 5, LOSES_ON_STAND, "stand")
    win(club, ANN, 1)
    club.stack("A 9 K 7")
    club.do(club.request(CAT, server=SERVER + 1), solo.bet, "1")
    assert [board(club, Ranking.WINNINGS, period) for period in RUNNING] == [
        [("Ann", 1_00), ("Bob", -5_00)],
        [("Bob", 25_00), ("Ann", 1_00)],
        [("Ann", 101_00), ("Bob", 25_00)],
    ]
    assert board(club, Ranking.ROUNDS, Period.MONTH) == [("Bob", 2), ("Ann", 1)]
    for by, period in [(Ranking.WINNINGS, Period.WEEK), (Ranking.ROUNDS, Period.MONTH)]:
        seen = [club.do(person, standings.top, by, 0, period) for person in (ANN, BOB, CAT)]
        assert [each.players for each in seen] == [2, 2, 2]
        assert {each.own and each.own.rank for each in seen} == {1, 2, None}


def test_pages_from_either_end_list_everyone_once_and_equal_scores_share_a_place(club):
    amounts = [1 + number * 7 % 5 for number in range(37)]
    for number, amount in enumerate(amounts):
        win(club, Person(number + 1, str(number)), amount)
    pages = [club.do(ANN, standings.top, Ranking.WINNINGS, number, Period.WEEK).page for number in range(5)]
    expected = sorted(range(37), key=lambda number: -amounts[number])
    assert [(row.rank, int(row.name)) for page in pages[:4] for row in page.rows] == [
        (1 + sum(other > amounts[number] for other in amounts), number) for number in expected
    ]
    for number, amount in enumerate(amounts):
        seen = club.do(Person(number + 1, ""), standings.top, Ranking.WINNINGS, 0, Period.WEEK)
        assert (seen.own.rank, seen.players) == (1 + sum(other > amount for other in amounts), 37)
    assert [page.more for page in pages[:4]] == [True, True, True, False] and pages[4] == pages[0]


def test_every_seat_at_a_table_counts(club):
    club.stack("T T 9 T 7 9")
    table = club.do(ANN, tables.open_lobby, "5").game.id
    club.do(BOB, tables.join, table)
    club.do(ANN, tables.deal, table)
    wait(club, 60)
    assert board(club, Ranking.WINNINGS, Period.WEEK) == [("Ann", 5_00), ("Bob", -5_00)]


def test_a_hinted_move_counts_as_missed_and_each_period_needs_its_own_moves(club, values):
    club.house.values[values.variant] = values
    for _ in range(RANKED_MOVES - 1):
        win(club, ANN)
    assert board(club, Ranking.ACCURACY, Period.WEEK) == []
    view = club.play(ANN, 1, WINS_ON_STAND)
    marked = club.do(ANN, hints.ask, view.id).marked
    club.press(ANN, view, "stand")
    assert [board(club, Ranking.ACCURACY, period) for period in RUNNING] == [[("Ann", 0.98)]] * 3
    club.do(ANN, hints.take_back, view.id, marked)
    assert [board(club, Ranking.ACCURACY, period) for period in RUNNING] == [[("Ann", 1)]] * 3
    club.clock.now += 7 * DAY
    win(club, ANN)
    assert [len(board(club, Ranking.ACCURACY, period)) for period in RUNNING] == [0, 1, 1]


def test_a_late_grade_and_a_lost_hint_go_to_the_periods_of_their_round(club, values):
    club.clock.now = at(LAST_SECOND)
    view = club.play(ANN, 1, WINS_ON_STAND)
    marked = club.do(ANN, hints.ask, view.id).marked
    club.press(ANN, view, "stand")
    club.clock.now += 2
    club.house.values[values.variant] = values
    club.play(ANN, 1, "T 6 T T 5", "hit")
    club.work(grades.catch_up)
    february = {"2027-02": (1, 0), "2027-W05": (1, 0)}
    assert moves(club) == {"2027-01": (1, 0), "2027-W04": (1, 0)} | february
    club.do(ANN, hints.take_back, view.id, marked)
    assert moves(club) == {"2027-01": (1, 1), "2027-W04": (1, 1)} | february


def test_a_month_has_its_top_three_once_it_has_finished(club):
    january(club)
    club.clock.now = at(LAST_SECOND)
    assert (results(club), titles(club, ANN)) == ([], Titles())
    club.clock.now += 1
    win(club, DAN, 500)
    assert results(club) == [("2027-01", "Ann", "Bob", "Cat")]
    assert [titles(club, each).months for each in (ANN, CAT, DAN)] == [
        ((1, "2027-01"),),
        ((3, "2027-01"),),
        (),
    ]
    assert club.do(club.request(ANN, server=SERVER + 1), champions.champions).page.rows == []


def test_tournaments_and_months_are_paged_together_and_tournament_rounds_count_toward_no_season(club):
    for month in range(1, 4):
        club.clock.now = at(f"2027-{2 * month:02}-10")
        win(club, CAT)
        hold_tournament(club, BOB, ANN)
    opened(club, ANN)
    club.do(MOD, stages.call_off)
    club.clock.now += 40 * DAY
    bob = ("Bob", 200_00, 2, BOB.user)
    assert results(club) == [("2027-06", "Cat"), bob, ("2027-04", "Cat"), bob, ("2027-02", "Cat"), bob]
    assert results(club, weeks=True)[:3] == [("2027-06", "Cat"), ("2027-W23", "Cat"), bob]
    assert (titles(club, BOB), titles(club, ANN)) == (Titles(3), Titles())


def test_a_tournament_is_not_listed_while_its_winner_is_off_the_boards(club):
    hold_tournament(club, BOB, ANN)
    hold_tournament(club, ANN, BOB)
    club.do(MOD, members.note_look_ups, {BOB.user: False})
    assert club.do(MOD, champions.champions).users == [ANN.user]
    club.do(BOB, members.note_return)
    assert sorted(club.do(MOD, champions.champions).users) == [ANN.user, BOB.user]


def test_a_reset_restarts_the_running_periods_and_keeps_the_champions(club):
    january(club)
    club.clock.now = at("2027-02-03")
    win(club, DAN)
    club.do(MOD, imports.reset, club.do(MOD, imports.preview_reset).ticket)
    assert [board(club, Ranking.ROUNDS, period) for period in RUNNING] == [[], [], []]
    assert results(club) == [("2027-01", "Ann", "Bob", "Cat")]
    assert titles(club, ANN).months == ((1, "2027-01"),)


def test_seasons_are_downloaded_and_deleting_them_moves_the_others_up(club):
    january(club)
    hold_tournament(club, ANN, BOB)
    club.clock.now = at("2027-02-03")
    held = json.loads(club.work(privacy.download, SERVER, ANN.user, 10**6)[1])["seasons"]
    assert [(each["period"], each["rounds"], each["won"]) for each in held] == [
        ("2027-01", 1, decimal(4_00)),
        ("2027-W02", 1, decimal(4_00)),
    ]
    club.do(ANN, privacy.delete, club.do(ANN, privacy.ask_to_delete))
    assert club.db.execute("SELECT count(DISTINCT wallet) FROM seasons").fetchone() == (3,)
    assert results(club) == [("2027-01", "Bob", "Cat", "Dan"), (None, 200_00, 2, None)]


def test_a_loss_earns_no_place_and_a_month_without_a_winner_is_not_listed(club):
    win(club, ANN)
    club.play(BOB, 5, LOSES_ON_STAND, "stand")
    club.clock.now = at("2027-02-03")
    club.play(BOB, 5, LOSES_ON_STAND, "stand")
    club.clock.now = at("2027-03-03")
    assert (results(club), titles(club, BOB)) == ([("2027-01", "Ann")], Titles())


@pytest.mark.parametrize("host_says", ["1970-01-04", "2028-02-20"])
def test_a_wrong_host_clock_moves_no_round_to_another_season(club, host_says):
    real, club.clock.now = club.clock.now, at(host_says)
    club.stack("A 9 K 7")
    club.do(club.request(ANN, at=real), solo.bet, "10")
    assert club.do(club.request(ANN, at=real), champions.champions).page.rows == []
    club.clock.now = real
    assert list(moves(club)) == ["2027-01", "2027-W02"]


def places(club, by, period):
    return [(row.rank, row.name) for row in club.do(ANN, standings.top, by, 0, period).page.rows]


def test_champions_with_equal_winnings_share_a_place_however_many_they_are(club):
    win(club, ANN, 20)
    win(club, BOB, 20)
    thirds = [Person(number, f"P{number}") for number in range(1, 6)]
    for person in thirds:
        win(club, person)
    win(club, CAT, 5)
    club.clock.now = at("2027-02-03")
    text = champion_list.champions(ENGLISH, club.do(ANN, champions.champions)).text
    assert "🥇 **Ann** and **Bob** +20\n🥉 **P1**, **P2**, **P3** and 2 others +10\n" in text
    held = [titles(club, person).months for person in (BOB, thirds[-1], CAT)]
    assert held == [((1, "2027-01"),), ((3, "2027-01"),), ()]


def test_whoever_deletes_their_data_sits_out_the_rest_of_that_week_and_month(club):
    def ranked_after_a_win(moment):
        club.clock.now = at(moment)
        club.do(BOB, gifts.give, ANN, "10")
        club.work(agenda.sweep)
        win(club, ANN)
        seen = [
            club.do(ANN, standings.top, Ranking.WINNINGS, 0, each) for each in (Period.WEEK, Period.MONTH)
        ]
        assert all(each.sits_out is (each.own is None) for each in seen)
        return [each.own is not None for each in seen]

    club.clock.now = at("2027-01-01 00:05")
    club.play(ANN, 500, LOSES_ON_STAND, "stand")
    club.do(ANN, privacy.delete, club.do(ANN, privacy.ask_to_delete))
    assert ranked_after_a_win("2027-01-03 23:59") == [False, False]
    assert ranked_after_a_win("2027-01-04") == [True, False]
    assert ranked_after_a_win(LAST_SECOND) == [True, False]
    assert ranked_after_a_win("2027-02-01") == [True, True]


def test_a_decision_left_to_the_clock_is_a_miss_in_rankings_but_insurance_beyond_ones_means_is_not(
    club, values
):
    club.house.values[values.variant] = values
    for _ in range(RANKED_MOVES - 2):
        win(club, ANN)
    club.play(ANN, 1, WINS_ON_STAND)
    wait(club, 200)
    club.play(ANN, "all", "T A T 8", "stand")
    assert [board(club, Ranking.ACCURACY, period) for period in RUNNING] == [[("Ann", 0.98)]] * 3


def test_equal_accuracy_is_ordered_by_the_number_of_moves(club, values):
    club.house.values[values.variant] = values
    for person, extra in ((ANN, 0), (BOB, 1), (CAT, 1)):
        for _ in range(RANKED_MOVES + extra):
            win(club, person)
    for period in (Period.WEEK, Period.ALL_TIME):
        assert places(club, Ranking.ACCURACY, period) == [(1, "Bob"), (1, "Cat"), (3, "Ann")]
        own = [club.do(each, standings.top, Ranking.ACCURACY, 0, period).own.rank for each in (ANN, BOB, CAT)]
        assert own == [3, 1, 1]


@pytest.mark.parametrize("pressed", [True, False])
def test_a_hand_that_is_open_at_midnight_leaves_the_finished_week_and_month_alone(club, values, pressed):
    win(club, BOB)
    club.clock.now = at(LAST_SECOND)
    view = club.play(ANN, 500, WINS_ON_STAND)
    club.clock.now += 2
    if pressed:
        club.press(ANN, view, "stand")
    wait(club, 200)
    club.house.values[values.variant] = values
    club.work(grades.catch_up)
    assert results(club) == [("2027-01", "Bob")]
    counted = [(each.period, each.won, each.moves) for each in season_totals.of_wallet(club.db, 2)]
    assert counted == [("2027-02", 500_00, 1), ("2027-W05", 500_00, 1)]


def test_what_rounds_to_zero_has_no_minus_sign():
    shown = [ENGLISH.percent(share) for share in (-0.0, -0.0004, -0.0006)]
    assert shown == ["0.0%", "0.0%", "−0.1%"]


def test_no_board_is_read_by_a_scan(club):
    for number in range(1, 26):
        win(club, Person(number, str(number)))
    hold_tournament(club, BOB, ANN)
    asked = []
    club.db.set_trace_callback(asked.append)
    for by, period, number in itertools.product(Ranking, Period, range(3)):
        if by is not Ranking.BALANCE or period is Period.ALL_TIME:
            club.do(Person(1, "1"), standings.top, by, number, period)
    club.clock.now = at("2027-02-03")
    assert results(club) and titles(club, Person(1, "1")).months
    club.db.set_trace_callback(None)
    for sql in {sql for sql in asked if re.search(r"FROM (seasons|stats|memberships)", sql)}:
        steps = [step for *_, step in club.db.execute(f"EXPLAIN QUERY PLAN {sql}")]
        assert not [step for step in steps if re.match(r"SCAN [a-z]", step)], sql
        assert sum("TEMP B-TREE" in step for step in steps) <= 1, sql  # only a page's own rows are sorted


def test_last_week_and_last_month_have_boards_and_weeks_have_champions_across_the_new_year(club):
    for moment, person in (("2026-12-20", CAT), ("2026-12-31", ANN), ("2027-01-04", BOB)):
        club.clock.now = at(moment)
        win(club, person)
    assert places(club, Ranking.WINNINGS, Period.LAST_WEEK) == [(1, "Ann")]
    assert places(club, Ranking.WINNINGS, Period.LAST_MONTH) == [(1, "Cat"), (1, "Ann")]
    assert results(club, weeks=True) == [("2026-W53", "Ann"), ("2026-12", "Cat", "Ann"), ("2026-W51", "Cat")]
