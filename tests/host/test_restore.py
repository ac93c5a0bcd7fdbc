import gzip
import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.casino.economy import bank
from bot.casino.play import tables
from bot.host.lock import instance_lock
from bot.store import rounds, schema
from bot.store.connection import open_reader, snapshot
from bot.store.rounds import State
from tests.support.club import ANN, BOB, CAT


@pytest.fixture
def saved(host):
    """The balances in `saved.gz`, which holds Ann. Bob has come since."""
    host.daily(ANN)
    assert host.run("backup", "saved.gz").exit_code == 0
    balances = host.balances()
    host.daily(BOB)
    return balances


def plain(host, sql=""):
    path = host.folder / "plain.db"
    path.write_bytes(gzip.decompress((host.folder / "saved.gz").read_bytes()))
    with closing(sqlite3.connect(path)) as db:
        db.executescript(sql)
    return path


def leave_a_commit_in_the_log(host):
    """The files as a kill -9 leaves them. Cat is only in the log."""
    log = host.database.with_name("blackjack.db-wal")
    with host.club() as club:
        club.do(CAT, bank.claim_daily)
        left = {path: path.read_bytes() for path in (host.database, log)}
    for path, data in left.items():
        path.write_bytes(data)
    return left


def replaced(host):
    (folder,) = host.database.parent.glob("replaced-*")
    return folder / "blackjack.db"


@pytest.mark.parametrize("packed", [True, False])
def test_restore_keeps_what_it_replaces_and_can_be_undone(host, saved, packed):
    later = host.balances()
    result = host.run("restore", "saved.gz" if packed else plain(host))

    assert (result.exit_code, host.balances()) == (0, saved)
    assert str(host.database) in result.stdout and str(replaced(host)) in result.stdout
    assert "0 breaks, 0 bars and 0 deletions" in result.stdout
    assert host.database.stat().st_mode & 0o777 == replaced(host).stat().st_mode & 0o777 == 0o600
    assert host.run("restore", replaced(host)).exit_code == 0
    assert host.balances() == later


def test_restore_works_on_a_new_machine(host, saved):
    shutil.rmtree(host.database.parent)
    result = host.run("restore", "saved.gz")
    assert (result.exit_code, host.balances()) == (0, saved)
    assert f"Made a new database: {host.database}" in result.stdout
    assert not list(host.database.parent.glob("replaced-*"))
    assert "No breaks, bars or deletions could be carried over" in result.stdout


def test_restore_retires_secrets_and_ends_play(host):
    hand = host.open_hand(ANN)
    with host.club() as club:
        lobby = club.do(BOB, tables.open_lobby, "10").game
        club.chips(CAT)
        secrets = set(club.db.execute("SELECT secret FROM wallets WHERE secret NOT NULL"))
    host.run("backup", "saved.gz")

    assert secrets and "2 rounds played out or closed" in host.run("restore", "saved.gz").stdout
    with host.club() as club:
        assert rounds.find(club.db, hand.id).state is State.FINISHED
        assert rounds.find(club.db, lobby.id).state is State.CLOSED
        assert club.chips(BOB) == 1000
        assert not secrets & set(club.db.execute("SELECT secret FROM wallets"))
        assert club.findings() == []


def test_an_older_backup_is_migrated(host, saved, monkeypatch):
    script = host.folder / "next.sql"
    script.write_text("CREATE TABLE later (id INTEGER PRIMARY KEY) STRICT;")
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, script])
    assert host.run("restore", "saved.gz").exit_code == 0
    assert (schema.version(host.database), host.balances()) == (len(schema.MIGRATIONS), saved)


def flip(data, at):
    return data[:at] + bytes([data[at] ^ 0xFF]) + data[at + 1 :]


def packed(host):
    return (host.folder / "saved.gz").read_bytes()


BAD_FILES = {
    "empty": (lambda host: b"", "not a blackjack-bot"),
    "text": (lambda host: b"server,user,chips\n", "not a blackjack-bot"),
    "gzipped text": (lambda host: gzip.compress(b"hello" * 99), "not a blackjack-bot"),
    "foreign": (lambda host: plain(host, "PRAGMA application_id = 7").read_bytes(), "not a blackjack-bot"),
    "newer": (lambda host: plain(host, "PRAGMA user_version = 999").read_bytes(), "newer release"),
    "cut gzip": (lambda host: packed(host)[:-20], "damaged"),
    "flipped gzip": (lambda host: flip(packed(host), 900), "damaged"),
    "cut plain": (lambda host: plain(host).read_bytes()[:20_000], "damaged"),
    "flipped page": (lambda host: flip(plain(host).read_bytes(), 3 * 4096), "damaged"),
    "missing table": (lambda host: plain(host, "DROP TABLE pending").read_bytes(), "damaged"),
    "wrong books": (lambda host: plain(host, "UPDATE wallets SET balance = 7").read_bytes(), "its ledger"),
}


@pytest.mark.parametrize("kind", BAD_FILES)
@pytest.mark.parametrize("new_machine", [False, True])
def test_a_bad_file_is_refused_with_nothing_touched(host, saved, kind, new_machine):
    make, cause = BAD_FILES[kind]
    (host.folder / "bad").write_bytes(make(host))
    if new_machine:
        shutil.rmtree(host.database.parent)
    before, result = host.files(), host.run("restore", "bad")
    assert (result.exit_code, host.files()) == (2, before)
    assert cause in result.stderr and "Nothing was changed" in result.stderr


@pytest.mark.parametrize(
    ("file", "cause"), [("missing", "No such file"), ("data", "not a file"), ("data/blackjack.db", "itself")]
)
def test_what_is_no_backup_is_refused(host, saved, file, cause):
    result = host.run("restore", file)
    assert result.exit_code == 2 and cause in result.stderr


def test_wrong_books_can_be_taken_on_purpose(host, saved):
    assert (
        host.run("restore", plain(host, "UPDATE wallets SET balance = 700"), "--despite-books").exit_code == 0
    )
    assert host.balances().splitlines()[1].endswith(",7")


@pytest.mark.parametrize("busy", ["data/blackjack.db", "plain.db"])
def test_restore_refuses_while_a_bot_has_either_file(host, saved, busy):
    source = plain(host)
    with instance_lock(host.folder / busy):
        before, result = host.files(), host.run("restore", source)
    assert (result.exit_code, host.files()) == (2, before)
    assert f"{busy} is in use" in result.stderr


def test_restore_refuses_while_a_reader_needs_the_log(host, saved):
    leave_a_commit_in_the_log(host)
    with closing(open_reader(host.database)) as db, snapshot(db):
        db.execute("SELECT * FROM wallets").fetchall()
        assert host.run("restore", "saved.gz").exit_code == 2
    assert str(CAT.user) in host.balances()


@pytest.mark.parametrize("damaged", [False, True])
def test_the_replaced_database_is_kept_byte_for_byte_with_its_log(host, saved, damaged):
    left = leave_a_commit_in_the_log(host)
    if damaged:
        left[host.database] = b"rubbish" * 3000
        host.database.write_bytes(left[host.database])

    assert (host.run("restore", "saved.gz").exit_code, host.balances()) == (0, saved)
    assert {path: replaced(host).with_name(path.name).read_bytes() for path in left} == left
    if not damaged:
        assert host.run("restore", replaced(host)).exit_code == 0
        assert str(CAT.user) in host.balances()


class Crash(BaseException):
    pass


def test_a_crash_at_any_step_leaves_the_whole_old_database_or_the_whole_new(host, saved, monkeypatch):
    left = leave_a_commit_in_the_log(host)
    old, outcomes = host.balances(), []

    def counted(step):
        def crashing(*arguments, **options):
            nonlocal steps_left
            if (steps_left := steps_left - 1) < 0:
                raise Crash
            return step(*arguments, **options)

        return crashing

    for allowed in range(100):
        shutil.rmtree(host.database.parent)
        host.database.parent.mkdir()
        for path, data in left.items():
            path.write_bytes(data)
        steps_left = allowed
        with monkeypatch.context() as patch:
            for owner, name in ((os, "fsync"), (Path, "replace"), (Path, "unlink")):
                patch.setattr(owner, name, counted(getattr(owner, name)))
            try:
                assert host.run("restore", "saved.gz").exit_code == 0
                break
            except Crash:
                pass
        outcomes.append(host.balances())
        assert host.run("audit").exit_code == 0

    assert set(outcomes) == {old, saved}


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give files away")
def test_under_sudo_everything_stays_the_services(host, saved):
    for path in (host.database.parent, *host.database.parent.iterdir()):
        os.chown(path, 4321, 4321)
    assert host.run("restore", "saved.gz").exit_code == host.run("backup", "data/out.gz").exit_code == 0
    assert {path.stat().st_uid for path in host.database.parent.rglob("*")} == {4321}
