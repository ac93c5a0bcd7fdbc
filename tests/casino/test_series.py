import pytest

from bot.casino import agenda
from bot.casino.admin import moderation, scheduling
from bot.casino.admin.scheduling import Choices
from bot.casino.contests import calls, entry, heats, series, stages
from bot.casino.contests.series import Repeat
from bot.casino.transaction import Subject, writing
from bot.model import refusals as no
from bot.model.request import DAY
from bot.store import calendars, log_posts, timers, tournaments
from bot.store.log_posts import Event
from bot.store.tournaments import Stage
from tests.casino.test_tournaments import board, next_stage, opened, play_heat
from tests.casino.test_zones import HOUR, NEW_YORK, local
from tests.support.club import ANN, BOB, MOD, SERVER, WINS_ON_STAND

FRIDAY, NEXT_FRIDAY = local("2027-03-12 20:00"), local("2027-03-19 20:00")


@pytest.fixture(autouse=True)
def wednesday_in_new_york(club):
    club.clock.now = local("2027-03-10 12:00")
    club.do(MOD, scheduling.choose, Choices(zone=NEW_YORK))
    club.do(MOD, moderation.configure, {"log_channel": 5})
    logged(club)


def begin(club, at="Friday 20:00", repeat=Repeat.WEEKLY):
    return club.do(MOD, series.begin, {"hands": 1}, at, repeat)


def run_until(club, moment):
    """With the bot up, and Discord showing each board at once."""
    while due := timers.due(club.db, moment):
        club.clock.now = max(club.clock.now, due[0].due)
        club.work(agenda.do, due[0])
        if found := open_one(club):
            club.work(stages.board_shown, found.id, found.stage, 1)
    club.clock.now = moment


def come_back(club, moment):
    club.clock.now = moment
    club.work(agenda.reopen)
    run_until(club, moment)


def open_one(club):
    return tournaments.open_in(club.db, SERVER)


def open_start(club):
    return (found := open_one(club)) and board(club, found.id).ends_at


def logged(club):
    events = []
    while post := log_posts.oldest(club.db, SERVER):
        events.append(post.event)
        log_posts.remove(club.db, post)
    return events


def called(club, number):
    if summons := club.work(calls.next_summons, number):
        club.work(calls.sent, summons)
        return [each.name for each in summons.entrants]
    return []


def test_a_weekly_board_opens_a_day_ahead_and_keeps_its_hour_across_the_change_of_clocks(club):
    assert begin(club).start == FRIDAY == NEXT_FRIDAY - 7 * DAY + HOUR
    for start in (FRIDAY, NEXT_FRIDAY):
        run_until(club, start - DAY - 1)
        assert open_one(club) is None
        run_until(club, start - DAY)
        assert open_start(club) == start
        run_until(club, start)
        assert open_one(club).stage is Stage.HEATS


def test_a_daily_board_opens_when_the_one_before_it_ends(club):
    start = begin(club, "8pm", Repeat.DAILY).start
    assert open_start(club) == start
    run_until(club, start + 15 * 60)
    assert open_start(club) == start + DAY


def test_entrants_of_long_ago_are_called_once_five_minutes_before(club):
    number = club.do(MOD, stages.open_or_show, {}, None, None, "Friday 8pm")[0].id
    club.do(ANN, entry.enter, number)
    run_until(club, FRIDAY - 301)
    assert called(club, number) == []
    run_until(club, FRIDAY - 300)
    assert called(club, number) == ["Ann"]
    with pytest.raises(no.HeatsNotBegun):
        club.do(ANN, heats.resume, number)
    come_back(club, FRIDAY - 100)
    run_until(club, FRIDAY)
    assert (open_one(club).stage, called(club, number)) == (Stage.HEATS, [])


def test_after_a_reminder_that_found_no_entrant_the_start_calls_them(club):
    number = club.do(MOD, stages.open_or_show, {}, None, None, "Friday 8pm")[0].id
    run_until(club, FRIDAY - 60)
    assert called(club, number) == []
    club.do(ANN, entry.enter, number)
    club.clock.now = FRIDAY
    with writing(club.house, club.db) as tx:
        stages.expire(tx, number)
    assert (Subject.CALL, number) in tx.outdated and called(club, number) == ["Ann"]


def test_a_hurried_start_calls_at_once_and_not_again(club):
    number = opened(club, ANN, starts_in=61, minutes=120)
    next_stage(club, number)
    assert called(club, number) == ["Ann"]
    run_until(club, club.clock.now + HOUR)
    assert called(club, number) == []


def test_a_start_over_half_an_hour_late_is_called_off_and_the_series_goes_on(club):
    begin(club)
    run_until(club, FRIDAY - HOUR)
    club.do(ANN, entry.enter, number := open_one(club).id)
    come_back(club, FRIDAY + 1801)
    assert (board(club, number).stage, board(club, number).missed) == (Stage.CALLED_OFF, True)
    assert (club.chips(ANN), called(club, number), logged(club)) == (1000, [], [Event.SERIES, Event.MISSED])
    assert calendars.series_of(club.db, SERVER).unplayed == 0
    run_until(club, NEXT_FRIDAY - DAY)
    assert open_start(club) == NEXT_FRIDAY


def test_a_long_absence_leaves_no_backlog(club):
    begin(club)
    come_back(club, local("2027-04-30 09:00"))
    assert open_start(club) == local("2027-04-30 20:00")
    assert (len(tournaments.unannounced(club.db)), logged(club)) == (1, [Event.SERIES, Event.MISSED])


def test_a_board_waits_for_another_tournament(club):
    opened(club, starts_in=2 * 24 * 60)
    assert begin(club).waits
    run_until(club, local("2027-03-12 12:15"))
    assert open_start(club) == FRIDAY


def test_a_date_is_skipped_if_another_is_open_at_its_start(club):
    other = opened(club, starts_in=3 * 24 * 60)
    begin(club)
    assert [each.start for each in club.work(series.coming, SERVER, 2)] == [open_start(club), NEXT_FRIDAY]
    run_until(club, FRIDAY)
    assert (open_one(club).id, logged(club)) == (other, [Event.TOURNAMENT, Event.SERIES, Event.SKIPPED])
    run_until(club, NEXT_FRIDAY - DAY)
    assert open_start(club) == NEXT_FRIDAY


def test_three_unplayed_in_a_row_pause_it_until_a_moderator_resumes(club):
    start = begin(club, "8pm", Repeat.DAILY).start
    run_until(club, start + 2 * DAY)
    club.do(BOB, entry.enter, open_one(club).id)
    play_heat(club, BOB, open_one(club).id, 50, WINS_ON_STAND)
    run_until(club, start + 5 * DAY - 2 * HOUR)
    sixth = open_one(club).id
    run_until(club, start + 30 * DAY + 2 * HOUR)
    assert open_one(club) is None and board(club, sixth).paused_series
    assert logged(club) == [Event.SERIES, Event.SERIES_PAUSED]
    club.do(MOD, series.resume)
    assert open_start(club) == local("2027-04-10 20:00")


def test_a_new_series_replaces_the_old_and_follows_a_change_of_zone(club):
    assert not begin(club, "Saturday 8pm").replaced
    assert begin(club).replaced
    club.do(MOD, scheduling.choose, Choices(zone="Tokyo"))
    run_until(club, local("2027-03-11 20:00", "Asia/Tokyo"))
    assert open_start(club) == local("2027-03-12 20:00", "Asia/Tokyo")


def test_only_moderators_run_a_series_and_a_repeated_command_does_not_bring_it_back(club):
    asking = (series.begin, {}, "Friday 8pm", Repeat.WEEKLY)
    for attempt in (asking, (series.stop,), (series.resume,), (scheduling.choose, Choices(channel=1))):
        with pytest.raises(no.NotModerator):
            club.do(ANN, *attempt)
    club.do(request := club.request(MOD), *asking)
    club.do(MOD, series.stop)
    club.do(request, *asking)
    run_until(club, NEXT_FRIDAY)
    assert tournaments.unannounced(club.db) == []


def test_a_date_that_is_only_minutes_late_is_held_though_earlier_ones_were_missed(club):
    begin(club)
    come_back(club, NEXT_FRIDAY + 600)
    assert (open_start(club), logged(club)) == (NEXT_FRIDAY + 660, [Event.SERIES, Event.MISSED])
