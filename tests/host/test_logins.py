import pytest

from bot.host.logins import Logins
from bot.model.request import DAY
from tests.support.club import NOON


def starts(database, seconds_up, until):
    """When a bot logs in that crashes after these seconds, and is restarted at once."""
    now = NOON
    while (now := now + Logins(database).wait(now)) < NOON + until:
        Logins(database).take_turn(now)
        yield now
        now += seconds_up


@pytest.mark.parametrize("seconds_up", [0, 7, 80])
def test_a_loop_logs_in_at_most_480_times_a_day(host, seconds_up):
    assert 470 < len(list(starts(host.database, seconds_up, DAY))) <= 480


def test_a_crash_five_minutes_after_a_loop_costs_no_wait(host):
    *_, last = starts(host.database, 0, 3600)
    assert (Logins(host.database).wait(last), Logins(host.database).wait(last + 300)) == (240, 0)


def test_a_clock_that_was_a_year_ahead_costs_no_wait(host):
    Logins(host.database).take_turn(NOON + 365 * DAY)
    assert Logins(host.database).wait(NOON) == 0
