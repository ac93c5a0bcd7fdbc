import errno
import gzip
import os
import shutil
import sqlite3
import threading
from contextlib import closing
from pathlib import Path

import pytest

from bot.casino.economy import bank
from bot.host import backup, disk
from bot.host.backup_folder import BackupFolder
from bot.host.lock import instance_lock
from bot.host.safe_files import scratch
from bot.model.request import Person
from tests.support.club import ANN, BOB, NOON

HOUR = 3600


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
        ("pipe", "not a backup"),
        ("data", "is a folder"),
        ("nowhere/out.gz", "does not exist"),
        ("loop", "cannot be written"),
        ("x" * 300, "too long"),
    ],
)
def test_a_bad_target_is_refused_untouched(host, target, cause):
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


def test_a_damaged_database_does_not_push_out_good_backups(host):
    host.daily(ANN)
    backup_folder = BackupFolder.of(host.database, None)
    good, _ = backup.back_up(backup_folder, 1, NOON)
    with host.club() as club:
        club.db.executescript("PRAGMA foreign_keys = OFF; DELETE FROM wallets")
    with pytest.raises(backup.BackupFailed, match="is damaged"):
        backup.back_up(backup_folder, 1, NOON + HOUR)
    assert list(backup_folder.folder.iterdir()) == [good]


def test_the_shelf_keeps_the_newest_and_the_hosts_own_files(host):
    host.daily(ANN)
    backup_folder = BackupFolder.of(host.database, None)
    backup_folder.folder.mkdir()
    own = [
        backup_folder.folder / "blackjack-20200101-000000.db.gz",
        backup_folder.folder / "other-auto-20200101-000000.db.gz",
    ]
    for path in own:
        path.touch()
    made = [backup.back_up(backup_folder, 2, NOON + hours * HOUR)[0] for hours in range(4)]
    assert set(backup_folder.folder.iterdir()) == {*own, *made[-2:]}


def test_a_backup_dated_by_a_wrong_clock_neither_delays_nor_evicts_the_next(host):
    host.daily(ANN)
    backup_folder = BackupFolder.of(host.database, None)
    backup.back_up(backup_folder, 1, NOON + 9000 * HOUR)
    assert backup_folder.is_due(NOON, 24)
    made, _ = backup.back_up(backup_folder, 1, NOON)
    assert backup_folder.listed() == [(NOON, made)]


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
    backup_folder = BackupFolder.of(host.database, None)
    host.daily(ANN)
    earlier = {backup.back_up(backup_folder, 2, NOON + hours * HOUR)[0] for hours in range(2)}
    host.database.unlink()
    host.daily(ANN)

    assert backup_folder.is_due(NOON + 2 * HOUR, 24)
    made = [backup.back_up(backup_folder, 2, NOON + hours * HOUR)[0] for hours in range(2, 6)]
    assert set(backup_folder.folder.iterdir()) == {*earlier, *made[-2:]}


def test_a_large_backup_from_the_first_release_still_rotates(host):
    backup_folder = BackupFolder.of(host.database, None)
    backup_folder.folder.mkdir(parents=True)
    shutil.copy(Path(__file__).parents[1] / "fixtures" / "schema-1.db", host.database)
    with closing(sqlite3.connect(host.database, isolation_level=None)) as db:
        db.execute("INSERT INTO servers VALUES (1, hex(randomblob(2000000)))")
        db.execute("VACUUM INTO 'copy.db'")  # as that release made them
    backup_folder.place_for(NOON).write_bytes(gzip.compress(Path("copy.db").read_bytes(), 1))

    assert not backup_folder.is_due(NOON, 24)
    host.daily(ANN)  # which migrates it
    made, _ = backup.back_up(backup_folder, 1, NOON + HOUR)
    assert list(backup_folder.folder.iterdir()) == [made]
