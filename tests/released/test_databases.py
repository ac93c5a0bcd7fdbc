"""Every database that a release has written must open whole."""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from bot.casino.admin import moderation
from bot.casino.admin.audit import audit
from bot.casino.coaching import grades
from bot.casino.play import clocks, solo
from bot.casino.transaction import House
from bot.coach.solver import solve
from bot.engine.rules import Rules
from bot.model import refusals as no
from bot.store import schema
from bot.store.ledger import Kind
from bot.store.rounds import State
from tests.fixtures.make import BARRED, RESTING, shown
from tests.support.club import CHANNEL, MOD, NOON, Clock, Club

FIXTURES = Path(__file__).parents[1] / "fixtures"
PRESENT = len(schema.MIGRATIONS)


@pytest.fixture(params=range(1, PRESENT + 1))
def version(request):
    return request.param


@pytest.fixture
def old(version, tmp_path):
    copy = shutil.copy(FIXTURES / f"schema-{version}.db", tmp_path / "casino.db")
    with closing(schema.open_current(copy)) as db:
        yield Club(db, House(clock=Clock(NOON + 1000)), first_interaction=2 * 10**18)


def within(then, now):
    """A later release may add keys, but not drop or change any."""
    if isinstance(then, dict):
        return all(key in now and within(value, now[key]) for key, value in then.items())
    if isinstance(then, list):
        return len(then) == len(now) and all(map(within, then, now))
    return then == now


def test_it_shows_what_it_showed(old, version):
    assert within(json.loads((FIXTURES / f"schema-{version}.json").read_text()), shown(old))
    assert old.findings() == []


def test_its_settings_and_holds_are_in_force(old):
    settings = old.do(MOD, moderation.configure, {}).after
    assert (settings.rules, settings.max_bet) == (Rules(decks=2, soft17="hit"), 500_00)
    assert (settings.moderator_role, settings.channels) == (77, (CHANNEL,))
    for person, reason in [(RESTING, no.OnBreak), (BARRED, no.Barred)]:
        with pytest.raises(reason):
            old.do(person, solo.bet, "1")


def test_its_open_rounds_play_out_and_are_graded(old):
    assert old.work(audit).open_seats == 4
    old.work(clocks.reopen)
    for _ in range(5):
        old.clock.now += 120
        for round_id in old.work(clocks.due):
            old.work(clocks.expire, round_id)
    (variant,) = old.work(grades.awaited_variants)
    old.house.values[variant] = solve(variant)
    old.work(grades.catch_up)
    assert (old.work(audit).open_seats, old.work(grades.awaited_variants), old.findings()) == (0, set(), [])


@pytest.mark.parametrize("version", [PRESENT])
def test_the_newest_fixture_has_every_kind_of_row_and_the_present_schema(old, version):
    def column(db, sql):
        return {value for (value,) in db.execute(sql)}

    for table in column(old.db, "SELECT name FROM sqlite_schema WHERE type = 'table'"):
        assert column(old.db, f"SELECT count(*) FROM {table}") != {0}, table
    assert column(old.db, "SELECT kind FROM ledger") == set(Kind)
    assert column(old.db, "SELECT state FROM rounds") == set(State)
    assert set("?!$") <= set("".join(column(old.db, "SELECT moves FROM seats")))
    with closing(schema.in_memory()) as fresh:
        assert column(old.db, "SELECT sql FROM sqlite_schema") == column(
            fresh, "SELECT sql FROM sqlite_schema"
        )
