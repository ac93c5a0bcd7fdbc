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

from bot.casino import agenda, mod_log
from bot.casino.admin import bars, moderation, scheduling
from bot.casino.admin.audit import audit
from bot.casino.coaching import puzzle, review
from bot.casino.contests import stages
from bot.casino.drill import lessons
from bot.casino.play import clocks, grades, solo, tables
from bot.casino.transaction import House
from bot.coach.solver import solve
from bot.coach.table import Variant
from bot.engine.rules import Move, Rules
from bot.model import refusals as no
from bot.screens.admin import log_post
from bot.screens.language import ENGLISH
from bot.store import backup_mark, log_posts, meta, schema, tournaments
from bot.store.drills import Topic
from bot.store.ledger import Kind
from bot.store.rounds import RoundKind, State
from bot.store.tournaments import Stage
from tests.fixtures.evenings import CHAMPION, EVENINGS, ZONE
from tests.fixtures.make import BARRED, RESTING, shown
from tests.fixtures.other_servers import IN_THE_FINAL, Elsewhere
from tests.support.club import ANN, BOB, CHANNEL, MOD, NOON, SERVER, Clock, Club

FIXTURES = Path(__file__).parents[1] / "fixtures"
LEDGER_KINDS = {
    1: {"start", "daily", "bet", "double", "split", "insure", "payout", "refund"}
    | {"gift", "grant", "take", "import", "reset"}
}
LEDGER_KINDS[2] = LEDGER_KINDS[1] | {"drill", "buy_in", "buy_in_back", "prize", "house_prize", "stack"}
LEDGER_KINDS[3] = LEDGER_KINDS[2] | {"undo", "duel_stake", "duel_stake_back", "duel_won"}
OPEN_SEATS = {1: 4, 2: 5, 3: 5}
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


def test_a_bar_from_schema_1_gets_its_server_and_takes_its_member_off_the_boards(tmp_path):
    path = shutil.copy(FIXTURES / "schema-1.db", tmp_path / "casino.db")
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("INSERT OR IGNORE INTO wallets (server, user) VALUES (?, ?)", (SERVER, BARRED.user))
    with closing(schema.open_current(path)) as db:
        assert column(db, "SELECT server FROM restrictions WHERE barred") == {SERVER}
        hidden = "SELECT user FROM memberships JOIN wallets ON id = wallet WHERE barred > 1 << 40"
        assert column(db, hidden) == {BARRED.user}


@pytest.mark.parametrize("version", [1, 2])
def test_a_backup_is_known_by_its_mark_before_and_after_it_is_migrated(version, tmp_path):
    path = shutil.copy(FIXTURES / f"schema-{version}.db", tmp_path / "casino.db")
    assert not backup_mark.is_on(path)
    with closing(sqlite3.connect(path)) as db, db:
        meta.put(db, "commands", "backup")
    assert backup_mark.is_on(path)
    with closing(schema.open_current(path)) as db:
        assert (meta.get(db, "commands"), meta.get(db, "command_ids")) == (None, None)
        assert backup_mark.is_on(path)
        backup_mark.remove(db)
    assert not backup_mark.is_on(path)


def test_its_open_rounds_play_out_and_are_graded(old, version):
    assert old.work(audit).open_seats == OPEN_SEATS[version]
    old.work(clocks.reopen)
    for _ in range(12):
        old.clock.now += 120
        old.do_due_work()
    awaited = old.work(grades.awaited_variants)
    assert awaited
    old.house.values.update({variant: solve(variant) for variant in awaited})
    old.work(grades.catch_up)
    assert (old.work(audit).open_seats, old.work(grades.awaited_variants), old.findings()) == (0, set(), [])


def test_its_rounds_can_be_reviewed(old):
    moves = old.do(ANN, review.moves_in, old.do(ANN, review.latest).rounds)
    tables = {variant: solve(variant) for variant in {Variant.of(move.rules) for move in moves}}
    assert review.mistakes_among(move.graded(tables[Variant.of(move.rules)]) for move in moves)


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
    kinds = set(old.db.execute("SELECT kind, table_bet NOT NULL FROM rounds WHERE NOT tournament"))
    assert kinds == {("solo", False), ("table", True)}


def test_the_buttons_of_its_open_rounds_still_work(old):
    (round_id,) = column(old.db, "SELECT id FROM rounds WHERE state = 'open' AND kind = 'solo'")
    old.do(ANN, solo.play, round_id, 0, Move.DECLINE)  # if it is asked
    assert old.do(ANN, solo.play, round_id, 0, Move.STAND).finished
    (lobby,) = column(old.db, "SELECT id FROM rounds WHERE state = 'lobby' AND kind = 'table'")
    assert [seat.name for seat in old.do(ANN, tables.join, lobby).seats] == ["Mod", "Ann"]
    (table,) = column(old.db, "SELECT id FROM rounds WHERE state = 'open' AND kind = 'table'")
    assert old.do(BOB, tables.play, table, 0, Move.STAND).seats[0].hands[0].stood


@pytest.mark.parametrize("version", [each for each in RELEASED if each > 1])
def test_its_tournaments_drills_and_log_go_on(old, values):
    assert column(old.db, "SELECT stage FROM tournaments") == set(Stage)
    assert column(old.db, "SELECT kind FROM rounds") == set(RoundKind)
    assert column(old.db, "SELECT format FROM rounds") == {1, 2}

    for server in log_posts.servers(old.db):
        while due := old.work(mod_log.next_post, server):
            assert log_post.post(ENGLISH, due.post, {}).text
            old.work(mod_log.sent, server, due.post)

    old.house.values[values.variant] = values
    busy = Elsewhere(old, IN_THE_FINAL)
    assert busy.do(BOB, lessons.resume).drill.topic is Topic.COUNT
    assert busy.do(ANN, puzzle.resume).shared
    for _ in range(3):
        for number in column(old.db, "SELECT id FROM tournaments WHERE ended_at IS NULL AND NOT duel"):
            running = tournaments.by_id(old.db, number)
            Elsewhere(old, running.server).do(MOD, stages.next_stage, number, running.stage)
    assert column(old.db, "SELECT stage FROM tournaments WHERE NOT duel") == {"over", "called_off"}
    assert old.findings() == []


@pytest.mark.parametrize("version", [each for each in RELEASED if each > 2])
def test_its_duels_and_its_calendar_go_on(old):
    club = Elsewhere(old, EVENINGS)
    shown = club.do(MOD, scheduling.overview)
    assert (shown.zone, shown.calendar.channel, shown.calendar.role) == (ZONE, CHANNEL, CHAMPION)
    assert shown.series
    (duel,) = column(old.db, "SELECT id FROM tournaments WHERE duel AND ended_at IS NULL")
    old.work(agenda.reopen)
    for _ in range(30):
        old.clock.now += 20
        old.do_due_work()
    assert (tournaments.by_id(old.db, duel).stage, old.findings()) == (Stage.OVER, [])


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
    for statements in itertools.count(0, 29):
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


def test_its_bars_are_listed(old, version):
    listed = old.do(MOD, bars.in_force)
    assert ([bar.user for bar in listed.page.rows], listed.nameless) == ([BARRED.user], 0)
    if version > 1:
        sql = "SELECT server, subject FROM memos WHERE reason = 'Spam'"
        server, user = old.db.execute(sql).fetchone()
        newest = Elsewhere(old, server).do(MOD, bars.in_force).page.rows[0]
        assert (newest.user, newest.memo) == (user, (MOD.user, "Spam"))
