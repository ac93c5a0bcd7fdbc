"""A database that is read-only or damaged, or a SQLite that is too old."""

import os
import shutil
import subprocess
from contextlib import closing

import pytest

from bot.casino.play import solo
from bot.casino.transaction import House
from bot.store import schema
from tests.loopback import stored
from tests.loopback.waiting import until
from tests.process.steps import play_a_round
from tests.support import in_process
from tests.support.club import ANN, Club
from tests.support.shell import PROGRAM, clean_environment, command

# Root may write to any file, until it gives that up.
WITHOUT_PRIVILEGE = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []


def damage(database, table):
    [(page,)] = stored.query(database, "SELECT rootpage FROM sqlite_schema WHERE name = ?", table)
    with database.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)


@pytest.fixture
def stopped(unstarted):
    """A bot whose database has been played in."""
    with closing(schema.open_current(unstarted.database)) as db:
        club = Club(db, House())
        view = club.do(ANN, solo.bet, "5")
        while not view.game.round.finished:
            view = club.press(ANN, view, view.game.round.legal_moves(0)[1])
    return unstarted


@pytest.mark.skipif(WITHOUT_PRIVILEGE and not shutil.which("setpriv"), reason="root needs setpriv")
@pytest.mark.parametrize("ending", ["", "-wal"])
def test_a_read_only_file_is_named_before_anything_is_played(tmp_path, ending):
    schema.open_current(tmp_path / "casino-terminal.db").close()
    (file := tmp_path / f"casino-terminal.db{ending}").touch()
    file.chmod(0o400)
    done = subprocess.run(
        [*WITHOUT_PRIVILEGE, PROGRAM, "play"],
        env=clean_environment(BLACKJACK_DATABASE=str(tmp_path / "casino.db")),
        cwd=tmp_path,
        input="",
        capture_output=True,
        text=True,
    )
    assert done.returncode == 78
    assert f"{file} cannot be written" in done.stderr and "write access" in done.stderr


async def test_a_database_that_sqlite_will_not_write_is_not_blamed_on_a_full_disk(stopped):
    with stopped.database.open("r+b") as file:
        file.seek(18)  # a later write version makes SQLite treat the file as read-only, even for root
        file.write(b"\3")
    await stopped.spawn()
    assert await stopped.status() == 78
    assert "The file is read-only" in stopped.log and "disk full" not in stopped.log


async def test_a_damaged_page_is_one_line_with_the_cure(stopped, ann):
    await stopped.start()
    await play_a_round(ann)
    assert await stopped.stop() == 0
    damage(stopped.database, "stats")
    await stopped.start()
    assert "nothing was changed" in (await ann.command("blackjack stats")).text
    line = await until(lambda: [line for line in stopped.log.splitlines() if "/blackjack stats" in line])
    assert "is damaged" in line[0] and "blackjack-bot restore" in line[0]


async def test_damage_that_prevents_a_start_is_not_retried_for_ever(stopped):
    damage(stopped.database, "meta")
    await stopped.spawn()
    assert await stopped.status() == 78
    assert "is damaged" in stopped.log and "restore" in stopped.log


@pytest.mark.parametrize("words", ["audit", "export rounds"])
async def test_a_reading_command_gives_the_cure_for_damage(stopped, words):
    damage(stopped.database, "rounds")
    done = in_process.command(stopped.folder, *words.split(), BLACKJACK_DATABASE=str(stopped.database))
    assert done.returncode == 1 and "is damaged" in done.stderr and "restore" in done.stderr


@pytest.mark.parametrize(("version", "status"), [((3, 36, 0), 78), ((3, 37, 0), 0)])
def test_an_old_sqlite_is_named_and_the_database_is_not_blamed(tmp_path, version, status):
    schema.open_current(database := tmp_path / "casino.db").close()
    (tmp_path / "sitecustomize.py").write_text(f"import sqlite3; sqlite3.sqlite_version_info = {version}")
    done = command(tmp_path, "audit", BLACKJACK_DATABASE=str(database), PYTHONPATH=str(tmp_path))
    assert (done.returncode, "needs 3.37.0 or later" in done.stderr) == (status, bool(status))


def test_commits_and_files_are_synced_fully_where_the_system_offers_it(tmp_path):
    with closing(schema.open_current(database := tmp_path / "casino.db")) as db:
        assert db.execute("PRAGMA fullfsync").fetchone() == (1,)
    as_on_macos = "import fcntl; fcntl.F_FULLFSYNC = 51; fcntl.fcntl = lambda _, what: print('fcntl', what)"
    (tmp_path / "sitecustomize.py").write_text(as_on_macos)
    done = command(tmp_path, "backup", "out.gz", BLACKJACK_DATABASE=str(database), PYTHONPATH=str(tmp_path))
    assert done.stdout.count("fcntl 51") == 2  # the file, and then its folder
