import json

import pytest

from bot.casino.admin import moderation
from bot.casino.coaching import puzzle
from bot.casino.players import privacy
from bot.engine.rules import Move, Rules
from bot.model import refusals as no
from bot.model.request import DAY
from bot.store import puzzles
from tests.support.club import ANN, BOB, CAT, CHANNEL, MOD, NOON, SERVER

TODAY = NOON // DAY
MIDNIGHT = (TODAY + 1) * DAY


@pytest.fixture(autouse=True)
def coach(club, values):
    club.house.values[values.variant] = values


def play(club, person, marks, day=None):
    """Answer the next hands, rightly for each 1 and with the worst move for each 0."""
    state = club.do(person, puzzle.look, day) if day else club.do(person, puzzle.resume)
    for mark in marks:
        _, worth = puzzles.find(club.db, SERVER, state.day).hands[state.number]
        move = (max if mark == "1" else min)(worth, key=worth.get)
        state = club.do(person, puzzle.answer, state.day, state.number, move)
    return state


def test_a_server_shares_the_days_hands_whatever_happens_to_its_rules(club):
    first = club.do(ANN, puzzle.resume)
    club.do(MOD, moderation.configure, {"decks": 1, "surrender": False})
    club.house.values.clear()
    assert club.do(BOB, puzzle.resume) == first and first.rules == Rules()
    assert play(club, BOB, "11111").score == 5
    club.clock.now += DAY
    with pytest.raises(no.CoachAway):
        club.do(ANN, puzzle.resume)


def test_other_days_and_other_servers_get_other_hands(club):
    for details in ({}, {"server": SERVER + 1}, {"at": NOON + DAY}):
        club.do(club.request(ANN, **details), puzzle.resume)
    assert club.db.execute("SELECT count(DISTINCT hands) FROM puzzles").fetchone() == (3,)


def test_there_is_one_try_and_it_moves_no_chips(club):
    before = club.chips(ANN)
    third = play(club, ANN, "10")
    for number, move in [(0, Move.HIT), (1, Move.STAND), (3, Move.HIT), (2, Move.INSURE)]:
        assert club.do(ANN, puzzle.answer, TODAY, number, move) == third
    done = play(club, ANN, "011")
    assert [answer.right for answer in done.answers] == [True, False, False, True, True]
    for number in (4, 5):
        assert club.do(ANN, puzzle.answer, TODAY, number, Move.HIT) == done
    assert (club.do(ANN, puzzle.resume), club.chips(ANN)) == (done, before)


def test_the_end_counts_only_those_who_finished(club):
    play(club, ANN, "11111")
    play(club, CAT, "111")
    done = play(club, BOB, "10010")
    assert (done.finishers, done.perfect) == (2, 1)
    assert [answer.solvers for answer in done.answers] == [2, 1, 1, 2, 1]


def test_a_streak_ends_with_a_day_that_was_not_finished(club):
    streaks = []
    for marks in ("00000", "11111", "10101", "11", "11111"):
        streaks.append(getattr(play(club, ANN, marks), "streak", None))
        club.clock.now += DAY
    assert streaks == [1, 2, 3, None, 1]


def test_a_try_that_midnight_interrupted_is_resumed_before_the_next(club):
    play(club, ANN, "111")
    club.clock.now = MIDNIGHT + puzzle.GRACE_SECONDS - 1
    resumed = club.do(ANN, puzzle.resume)
    assert (resumed.day, resumed.number) == (TODAY, 3)
    late = play(club, ANN, "11", TODAY)
    assert (late.day, late.score, late.next_at) == (TODAY, 5, None)
    assert play(club, ANN, "11111").streak == 2


def test_a_later_press_opens_the_new_puzzle_and_answers_nothing(club):
    club.do(ANN, puzzle.resume)
    club.clock.now = MIDNIGHT + puzzle.GRACE_SECONDS
    state = club.do(ANN, puzzle.answer, TODAY, 0, Move.HIT)
    assert (state.day, state.number, state.too_late) == (TODAY + 1, 0, True)
    assert club.db.execute("SELECT DISTINCT moves FROM puzzle_answers").fetchall() == [("",)]


def test_a_finished_result_is_shared_once_and_only_where_play_is_allowed(club):
    play(club, ANN, "1111")
    with pytest.raises(no.NothingToShare):
        club.do(ANN, puzzle.share, TODAY)
    play(club, ANN, "1")
    club.do(MOD, moderation.set_channels, CHANNEL, None, False)
    with pytest.raises(no.CannotShareHere):
        club.do(club.request(ANN, channel=5), puzzle.share, TODAY)
    assert [club.do(ANN, puzzle.share, TODAY).shared for _ in range(2)] == [False, True]


def test_answers_are_downloaded_and_deleted_and_deleting_gives_no_second_try(club):
    done = play(club, ANN, "10110")
    (held,) = json.loads(club.work(privacy.download, SERVER, ANN.user, 10**6)[1])["puzzles"]
    assert (held["moves"], held["marks"]) == ([answer.played for answer in done.answers], "10110")
    club.do(ANN, privacy.delete, club.do(ANN, privacy.ask_to_delete))
    assert club.db.execute("SELECT * FROM puzzle_answers").fetchall() == []
    with pytest.raises(no.PuzzleTomorrow):
        club.do(ANN, puzzle.resume)
    club.clock.now = MIDNIGHT
    assert play(club, ANN, "11111").streak == 1
