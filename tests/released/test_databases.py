"""Every database that a release has written must open whole."""

import itertools
import json
import logging
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from bot.casino.admin import moderation
from bot.casino.admin.audit import audit
from bot.casino.coaching import grades
from bot.casino.play import clocks, solo, tables
from bot.casino.transaction import House
from bot.coach.solver import solve
from bot.engine.rules import Move, Rules
from bot.model import refusals as no
from bot.store import schema
from bot.store.ledger import Kind
from bot.store.rounds import State
from tests.fixtures.make import BARRED, RESTING, shown
from tests.support.club import ANN, BOB, CHANNEL, MOD, NOON, Clock, Club

FIXTURES = Path(__file__).parents[1] / "fixtures"
LEDGER_KINDS = {
    1: {"start", "daily", "bet", "double", "split", "insure", "payout", "refund"}
    | {"gift", "grant", "take", "import", "reset"}
}
RELEASED = sorted(int(path.stem.removeprefix("schema-")) for path in FIXTURES.glob("schema-*.db"))


@pytest.fixture(params=RELEASED)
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


def test_its_settings_and_restrictions_are_in_force(old):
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


def test_a_fixture_has_every_kind_of_row_of_its_schema(version, monkeypatch):
    uri = f"{(FIXTURES / f'schema-{version}.db').as_uri()}?immutable=1"
    with closing(sqlite3.connect(uri, uri=True)) as db:
        for table in column(db, "SELECT name FROM sqlite_schema WHERE type = 'table'"):
            assert column(db, f"SELECT count(*) FROM {table}") != {0}, table
        assert column(db, "SELECT kind FROM ledger") == LEDGER_KINDS[version] <= set(Kind)
        assert column(db, "SELECT state FROM rounds") == set(State)
        assert set("?!$") <= set("".join(column(db, "SELECT moves FROM seats")))

        # This fails if a released migration is edited.
        monkeypatch.setattr(schema, "MIGRATIONS", schema.MIGRATIONS[:version])
        with closing(schema.in_memory()) as fresh:
            assert column(db, "SELECT sql FROM sqlite_schema") == column(
                fresh, "SELECT sql FROM sqlite_schema"
            )


def test_it_migrates_to_the_schema_of_a_new_file_and_its_tables_stay_tables(old):
    with closing(schema.in_memory()) as fresh:
        assert column(old.db, "SELECT sql FROM sqlite_schema") == column(
            fresh, "SELECT sql FROM sqlite_schema"
        )
    kinds = set(old.db.execute("SELECT kind, table_bet NOT NULL FROM rounds"))
    assert kinds == {("solo", False), ("table", True)}


def test_the_buttons_of_its_open_rounds_still_work(old):
    (round_id,) = column(old.db, "SELECT id FROM rounds WHERE state = 'open' AND kind = 'solo'")
    assert old.do(ANN, solo.play, round_id, 0, Move.STAND).finished
    (lobby,) = column(old.db, "SELECT id FROM rounds WHERE state = 'lobby'")
    assert [seat.name for seat in old.do(ANN, tables.join, lobby).seats] == ["Mod", "Ann"]
    (table,) = column(old.db, "SELECT id FROM rounds WHERE state = 'open' AND kind = 'table'")
    assert old.do(BOB, tables.play, table, 0, Move.STAND).step == 1


KILLED_MIGRATION = """
import os, pathlib, sys
from bot.store import schema

left, connect = int(sys.argv[2]), schema.open_writer

def count_down(_):
    global left
    if (left := left - 1) < 0:
        os.kill(os.getpid(), 9)

schema.open_writer = lambda path: (db := connect(path), db.set_trace_callback(count_down))[0]
schema.open_current(pathlib.Path(sys.argv[1]))
"""


def test_a_migration_that_is_killed_is_done_whole_at_the_next_start(tmp_path, caplog):
    path = shutil.copy(FIXTURES / "schema-1.db", tmp_path / "casino.db")
    caplog.set_level(logging.INFO, "bot")
    for statements in itertools.count(0, 19):
        if not subprocess.run([sys.executable, "-c", KILLED_MIGRATION, path, str(statements)]).returncode:
            break
        assert schema.version(path) == 1
        with closing(schema.open_current(path)) as db:
            club = Club(db, House(clock=Clock(NOON + 1000)))
            assert within(json.loads((FIXTURES / "schema-1.json").read_text()), shown(club))
        assert "Upgrading the database from schema 1" in caplog.text
        (tmp_path / "casino.db.schema-1").replace(path)
    assert statements > 50


def column(db, sql):
    return {value for (value,) in db.execute(sql)}
