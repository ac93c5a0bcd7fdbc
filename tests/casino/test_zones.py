from datetime import date, datetime
from zoneinfo import ZoneInfo

import pytest

from bot.casino.admin.moderation import store_settings
from bot.casino.coaching import puzzle
from bot.casino.economy import bank, drill_pay
from bot.casino.players import privacy, standings
from bot.model import refusals as no
from bot.model.periods import Period, day_of
from bot.model.zones import Zone
from bot.store.drills import Drill
from bot.store.rankings import Ranking
from tests.casino.test_puzzle import play
from tests.support.club import ANN, BOB, LOSES_ON_STAND, SERVER, WINS_ON_STAND

NEW_YORK, WESTMOST, EASTMOST = "America/New_York", "Etc/GMT+12", "Pacific/Kiritimati"
HOUR = 3600


def local(moment, zone=NEW_YORK):
    return datetime.fromisoformat(moment).replace(tzinfo=ZoneInfo(zone)).timestamp()


def move_to(club, name):
    club.work(lambda tx: store_settings(tx, SERVER, {"zone": tx.zone(SERVER).changed_to(name, tx.now)}))


@pytest.fixture(autouse=True)
def coach(club, values):
    club.house.values[values.variant] = values


@pytest.mark.parametrize(("day", "hours"), [("2027-03-13", 24), ("2027-03-14", 23), ("2027-11-07", 25)])
def test_daily_chips_and_the_puzzle_turn_at_local_midnight_however_long_the_day(club, day, hours):
    move_to(club, NEW_YORK)
    club.clock.now = local(day)
    midnight = club.clock.now + hours * HOUR
    assert club.do(ANN, bank.claim_daily).daily.due_at == play(club, ANN, "11111").next_at == midnight
    club.clock.now = midnight - 1
    with pytest.raises(no.DailySpent):
        club.do(ANN, bank.claim_daily)
    assert club.do(ANN, puzzle.resume).score == 5
    club.clock.now = midnight
    assert (club.do(ANN, bank.claim_daily).chips, play(club, ANN, "11111").streak) == (2000_00, 2)


def test_a_skipped_time_comes_an_hour_later_and_a_repeated_one_comes_the_first_time():
    spring, autumn = day_of(date(2027, 3, 14)), day_of(date(2027, 11, 7))
    assert Zone(NEW_YORK).moment(spring, 150) == local("2027-03-14 07:30", "UTC") == local("2027-03-14 03:30")
    assert Zone(NEW_YORK).moment(autumn, 90) == local("2027-11-07 05:30", "UTC")


def test_weeks_and_months_turn_at_local_midnight(club):
    move_to(club, NEW_YORK)
    for moment, person in (("2027-01-31 23:59", ANN), ("2027-02-01", BOB)):
        club.clock.now = local(moment)
        club.play(person, 10, WINS_ON_STAND, "stand")
    for period in (Period.LAST_WEEK, Period.LAST_MONTH):
        board = club.do(ANN, standings.top, Ranking.WINNINGS, 0, period)
        assert ([row.name for row in board.page.rows], board.ends_at) == (["Ann"], local("2027-02-01"))


def test_the_drills_pay_and_a_deletion_go_by_the_local_day(club):
    def offer(tx, request):
        return drill_pay.offer(tx, request, bank.wallet_of(tx, request), Drill())

    move_to(club, NEW_YORK)
    club.clock.now = local("2027-02-10 18:00")
    club.chips(ANN)
    club.do(ANN, privacy.delete, club.do(ANN, privacy.ask_to_delete))
    club.clock.now = local("2027-02-10 23:59")
    assert club.do(ANN, offer)[1:] == (drill_pay.Unpaid.JUST_BACK, local("2027-02-11"))
    with pytest.raises(no.PuzzleTomorrow):
        club.do(ANN, puzzle.resume)
    club.clock.now += 60
    assert (club.do(ANN, offer).unpaid, club.do(ANN, puzzle.resume).number) == (None, 0)


@pytest.mark.parametrize("hour", range(0, 24, 5))
def test_no_change_of_zone_pays_a_date_twice(club, hour):
    club.clock.now = local(f"2027-02-10 {hour:02}:30", "UTC")
    move_to(club, EASTMOST)
    club.do(ANN, bank.claim_daily)
    for name in (WESTMOST, "UTC", EASTMOST, NEW_YORK):
        move_to(club, name)
        with pytest.raises(no.DailySpent):
            club.do(ANN, bank.claim_daily)
    club.clock.now = club.do(ANN, bank.balance).daily.due_at
    assert club.do(ANN, bank.claim_daily).chips == 2000_00


def test_a_date_that_a_change_of_zone_skips_ends_no_streak_and_a_missed_one_does(club):
    move_to(club, WESTMOST)
    club.clock.now = local("2027-02-09 12:00", WESTMOST)
    play(club, ANN, "11111")
    club.clock.now = local("2027-02-10 23:00", WESTMOST)
    move_to(club, EASTMOST)  # where it is the 12th
    assert play(club, ANN, "11111").streak == 2
    club.clock.now = local("2027-02-14", EASTMOST)
    assert play(club, ANN, "11111").streak == 1


def test_after_a_move_west_the_month_runs_until_that_zones_midnight(club):
    club.clock.now = local("2027-02-01 01:00", "UTC")
    move_to(club, NEW_YORK)
    club.play(ANN, 10, LOSES_ON_STAND, "stand")
    sizes = [
        club.do(ANN, standings.top, Ranking.ROUNDS, 0, each).players
        for each in (Period.LAST_MONTH, Period.MONTH)
    ]
    assert sizes == [0, 1]
    assert club.do(ANN, standings.top, Ranking.ROUNDS, 0, Period.MONTH).ends_at == local("2027-02-01")


def test_a_date_that_a_move_west_brings_back_pays_once_and_keeps_the_streak(club):
    for moment in ("2027-02-10 12:00", "2027-02-11 01:00"):
        club.clock.now = local(moment, "UTC")
        club.do(ANN, bank.claim_daily)
        play(club, ANN, "11111")
    move_to(club, NEW_YORK)
    for moment in ("2027-02-10 21:00", "2027-02-11 12:00"):
        club.clock.now = local(moment)
        with pytest.raises(no.DailySpent):
            club.do(ANN, bank.claim_daily)
    club.clock.now = local("2027-02-12")
    assert (club.do(ANN, bank.claim_daily).chips, play(club, ANN, "11111").streak) == (2500_00, 3)
