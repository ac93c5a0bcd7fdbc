import errno
import gzip
import os
import shutil
import sqlite3
import threading
import time
from contextlib import closing
from pathlib import Path

import pytest

from bot.casino.economy import bank
from bot.host import backup, disk
from bot.host.backup_folder import BackupFolder, save_undo
from bot.host.lock import instance_lock
from bot.host.retention import HOUR, Backup, BackupKind
from bot.host.safe_files import scratch
from bot.model.request import DAY, Person
from tests.support.club import ANN, BOB, NOON, SERVER


def test_a_backup_is_a_private_gzipped_database(host, monkeypatch):
    host.daily(ANN)
    before, result = host.balances(), host.run("backup", "out.gz")

    assert result.exit_code == 0 and str(host.database) in result.stdout
    assert {path.name for path in host.folder.iterdir()} == {"data", "out.gz"}
    assert (host.folder / "out.gz").stat().st_mode & 0o777 == 0o600
    (host.folder / "plain.db").write_bytes(gzip.decompress((host.folder / "out.gz").read_bytes()))
    monkeypatch.setenv("BLACKJACK_DATABASE", "plain.db")
    assert host.balances() == before


def test_backups_under_load_hold_every_earlier_commit_and_balance(host, monkeypatch):
    enough, committed, at_least = threading.Event(), [], []
    host.daily(ANN)

    def play():
        with host.club() as club:
            while not enough.is_set():
                club.do(Person(len(committed) + 1, "Dee"), bank.claim_daily)
                committed.append(True)

    player = threading.Thread(target=play)
    with instance_lock(host.database):
        player.start()
        try:
            for number in range(5):
                at_least.append(len(committed) + 1)
                assert host.run("backup", f"{number}.gz").exit_code == 0
        finally:
            enough.set()
            player.join()

    assert committed
    for number, wallets in enumerate(at_least):
        monkeypatch.setenv("BLACKJACK_DATABASE", f"{number}.db")
        assert host.run("restore", f"{number}.gz").exit_code == 0  # which audits it
        assert len(host.balances().splitlines()) - 1 >= wallets


@pytest.mark.parametrize(
    ("target", "cause"),
    [
        ("data/blackjack.db", "live database"),
        ("data/../data/blackjack.db-wal", "live database"),
        ("data/blackjack.db.lock", "live database"),
        ("link", "live database"),
        ("notes.txt", "not a backup"),
        ("theirs.db.gz", "not a backup"),
        ("earlier.db.gz", "not a backup of this database"),
        ("pipe", "not a backup"),
        ("data", "is a folder"),
        ("nowhere/out.gz", "does not exist"),
        ("loop", "cannot be written"),
        ("x" * 300, "too long"),
    ],
)
def test_a_bad_target_is_refused_untouched(host, target, cause):
    with closing(sqlite3.connect("theirs.db")) as db:
        db.execute("CREATE TABLE recipes (name)")
    Path("theirs.db.gz").write_bytes(gzip.compress(Path("theirs.db").read_bytes()))
    host.daily(BOB)
    host.run("backup", "earlier.db.gz")
    shutil.rmtree(host.database.parent)
    host.daily(ANN)
    (host.folder / "link").symlink_to(host.database)
    (host.folder / "loop").symlink_to("loop")
    (host.folder / "notes.txt").write_text("mine")
    os.mkfifo(host.folder / "pipe")
    before, result = host.files(), host.run("backup", target)
    assert (result.exit_code, host.files()) == (2, before)
    assert cause in result.stderr


def test_with_no_database_there_is_nothing_to_back_up(host):
    result = host.run("backup", "out.gz")
    assert result.exit_code == 2 and "no database" in result.stderr
    assert not list(host.folder.iterdir())


def test_an_earlier_backup_is_replaced_only_by_a_whole_one(host, monkeypatch):
    def fill_up(source, file, size):
        file.write(source.read(100))
        raise OSError(errno.ENOSPC, "No space left on device")

    host.daily(ANN)
    host.run("backup", "out.gz")
    host.daily(BOB)
    before = host.files()
    with monkeypatch.context() as patch:
        patch.setattr("shutil.copyfileobj", fill_up)
        result = host.run("backup", "out.gz")
    assert result.exit_code == 1 and "No space left" in result.stderr
    assert host.files() == before
    assert host.run("backup", "out.gz").exit_code == 0 and host.files() != before


def test_a_backup_leaves_the_room_that_play_needs(host, monkeypatch):
    host.daily(ANN)
    monkeypatch.setattr(disk, "free", lambda _: disk.RESERVE + host.database.stat().st_size)
    result = host.run("backup", "out.gz")
    assert result.exit_code == 1 and "room for play" in result.stderr
    assert not (host.folder / "out.gz").exists()


def kept(host):
    return set(host.backups.folder.iterdir())


def test_a_damaged_database_does_not_push_out_good_backups(host):
    host.daily(ANN)
    good = host.back_up(kept=1)
    with host.club() as club:
        club.db.executescript("PRAGMA foreign_keys = OFF; DELETE FROM wallets")
    with pytest.raises(backup.BackupFailed, match="is damaged"):
        host.back_up(NOON + HOUR, kept=1)
    assert kept(host) == {good}


def test_wrong_books_are_backed_up_apart_and_push_out_no_good_backup(host):
    host.daily(ANN)
    good = host.back_up(kept=1)
    host.run("backup", "good.gz")
    before = Path("good.gz").read_bytes()
    with host.club() as club:
        club.db.execute("UPDATE wallets SET balance = 7")

    *_, last = (host.back_up(NOON + days * DAY, kept=1) for days in (50, 51))
    by_hand, over_a_good_one = host.run("backup", "new.gz"), host.run("backup", "good.gz")

    assert kept(host) == {good, last} and "unbalanced" in last.name
    assert (by_hand.exit_code, "do not balance" in by_hand.stderr) == (1, True)
    assert (over_a_good_one.exit_code, Path("good.gz").read_bytes()) == (1, before)
    assert host.run("restore", "new.gz", "--despite-books").exit_code == 0


def test_the_newest_are_kept_with_the_hosts_own_files(host):
    host.daily(ANN)
    host.backups.folder.mkdir()
    own = [
        host.backups.folder / f"{name}-20200101-000000.db.gz"
        for name in ("blackjack", "blackjack-my", "other-auto")
    ]
    for path in own:
        host.run("backup", path)
    made = [host.back_up(NOON + hours * HOUR, kept=2) for hours in range(4)]
    assert kept(host) == {*own, *made[-2:]}


def test_on_a_bot_that_seldom_runs_backups_go_by_age(host):
    host.daily(ANN)
    host.back_up(NOON - HOUR, BackupKind.HOURLY)
    _, *young = (host.back_up(NOON + days * DAY) for days in (0, 1, 7))
    assert kept(host) == set(young)
    assert {host.back_up(NOON + 90 * DAY)} == kept(host)


def test_backups_left_in_the_usual_folder_age_out_too(host):
    host.daily(ANN)
    left = host.back_up()
    host.backups = BackupFolder.of(host.database, Path("elsewhere"))
    host.back_up(NOON + 6 * DAY)
    assert left.exists()
    host.back_up(NOON + 7 * DAY)
    assert not left.exists()


def test_six_hourly_backups_stay_beside_the_daily_ones(host):
    host.daily(ANN)
    daily = [host.back_up(NOON + days * DAY) for days in (-1, 0)]
    hourly = [host.back_up(NOON + hours * HOUR, BackupKind.HOURLY) for hours in range(1, 9)]
    assert kept(host) == {*daily, *hourly[2:]}


def test_hourly_backups_give_way_when_room_is_short(host, monkeypatch):
    host.daily(ANN)
    daily = host.back_up()
    hourly = [host.back_up(NOON + hours * HOUR, BackupKind.HOURLY) for hours in range(1, 5)]
    monkeypatch.setattr(disk, "free", lambda _: 0 if hourly[1].exists() else disk.LOW)
    made = host.back_up(NOON + 5 * HOUR)
    assert kept(host) == {daily, *hourly[2:], made}


def test_a_backup_dated_by_a_wrong_clock_neither_delays_nor_evicts_the_next(host):
    host.daily(ANN)
    host.back_up(NOON + 9000 * HOUR, kept=1)
    assert host.backups.is_overdue(NOON, 24)
    assert {host.back_up(kept=1)} == kept(host)


def test_scratch_left_by_a_killed_process_is_cleared_but_not_scratch_in_use(host):
    abandoned = host.folder / ".blackjack-scratch-old"
    abandoned.mkdir()
    (abandoned / "copy.db").touch()
    with scratch(host.folder) as first:
        (first / "copy.db").touch()
        with scratch(host.folder) as second:
            assert set(host.folder.iterdir()) == {first, second}
    assert not list(host.folder.iterdir())


def test_another_databases_backups_neither_delay_nor_count_among_its_own(host):
    host.daily(ANN)
    earlier = {host.back_up(NOON + hours * HOUR, kept=2) for hours in range(2)}
    host.database.unlink()
    host.daily(ANN)

    assert host.backups.is_overdue(NOON + 2 * HOUR, 24)
    made = [host.back_up(NOON + hours * HOUR, kept=2) for hours in range(2, 6)]
    assert kept(host) == {*earlier, *made[-2:]}


def test_a_large_backup_from_the_first_release_still_rotates(host):
    host.backups.folder.mkdir(parents=True)
    shutil.copy(Path(__file__).parents[1] / "fixtures" / "schema-1.db", host.database)
    assert host.run("backup", "older.gz").exit_code == 0
    with closing(sqlite3.connect(host.database, isolation_level=None)) as db:
        db.execute("INSERT INTO servers VALUES (1, hex(randomblob(2000000)))")
        db.execute("VACUUM INTO 'copy.db'")  # as that release made them
    place = host.backups.path_of(Backup(NOON, BackupKind.DAILY, "blackjack"))
    place.write_bytes(gzip.compress(Path("copy.db").read_bytes(), 1))

    assert not host.backups.is_overdue(NOON, 24)
    host.daily(ANN)  # which migrates it
    assert {host.back_up(NOON + HOUR, kept=1)} == kept(host)


@pytest.fixture
def left_behind(host):
    """What upgrades, a restore and an import leave, made now."""
    host.daily(ANN)
    data = host.database.parent
    for name in ("before", "repeated"):
        host.run("backup", data / f"{name}-upgrade.db.gz")
    shutil.copy(host.database, data / "blackjack.db.schema-1")
    host.run("restore", data / "before-upgrade.db.gz")
    save_undo(host.database, SERVER, b"user,chips", time.time())
    found = {*data.glob("replaced-*"), *data.glob("*.schema-1"), *data.glob("*-upgrade.db.gz")}
    assert len(found) == 5
    return found


def test_copies_that_the_bot_left_go_after_30_days_and_the_hosts_never(host, left_behind):
    data = host.database.parent
    for name in ("my-upgrade.db.gz", "replaced-by-me.db.gz", "blackjack.db.schema-notes"):
        host.run("backup", data / name)
    shutil.copy(host.database, data / "blackjack-rescued-20200101-000000.db")
    host.back_up(time.time() + 29 * DAY)
    before = set(data.iterdir())

    host.back_up(time.time() + 31 * DAY)

    assert before - set(data.iterdir()) == left_behind


def test_copies_stay_until_there_is_a_good_newer_backup(host, left_behind):
    with host.club() as club:
        club.db.execute("UPDATE wallets SET balance = 7")
    host.back_up(time.time() + 31 * DAY)
    assert all(path.exists() for path in left_behind)


def test_the_only_copies_of_another_database_stay(host, left_behind):
    host.database.unlink()
    host.daily(BOB)
    host.back_up(time.time() + 31 * DAY)
    assert [path.suffix for path in left_behind if not path.exists()] == [".csv"]
