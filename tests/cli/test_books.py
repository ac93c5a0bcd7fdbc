import sqlite3
from contextlib import closing

import pytest

from bot import __version__
from bot.casino.play import solo
from bot.casino.transaction import House
from bot.host.lock import instance_lock
from bot.store import schema
from tests.support.club import ANN, BOB, SERVER, Club
from tests.support.in_process import command


@pytest.fixture
def database(tmp_path):
    (tmp_path / "data").mkdir()
    with closing(schema.open_current(path := tmp_path / "data" / "blackjack.db")) as db:
        club = Club(db, House())
        for _ in range(3):
            view = club.do(ANN, solo.bet, "5")
            while not view.game.round.finished:
                view = club.press(ANN, view, view.game.round.legal_moves(0)[1])
    return path


def test_version(tmp_path):
    assert command(tmp_path, "--version").stdout == f"blackjack-bot {__version__}\n"


def test_exported_rounds_verify_while_the_bot_runs(tmp_path, database):
    with instance_lock(database):
        records = command(tmp_path, "export", "rounds").stdout
        assert command(tmp_path, "audit").returncode == 0
    assert (len(records.splitlines()), command(tmp_path, "verify", "-", typed=records).returncode) == (3, 0)


def test_the_audit_names_a_tampered_balance(tmp_path, database):
    with closing(sqlite3.connect(database)) as db, db:
        db.execute("UPDATE wallets SET balance = 99999900")
    done = command(tmp_path, "audit")
    assert (done.returncode, f"user {ANN.user} in server {SERVER}) holds 999999" in done.stdout) == (1, True)


def test_reading_commands_make_no_database(tmp_path):
    done = command(tmp_path, "export", "balances")
    assert (done.returncode, "no database" in done.stderr, list(tmp_path.iterdir())) == (2, True, [])


def test_an_import_previews_applies_and_leaves_a_way_back(tmp_path):
    (file := tmp_path / "old.csv").write_text(f"user,chips\n{BOB.user},12.5\n")
    words = ("import", file, "--server", SERVER)
    assert "from 0 to 12.50 chips" in command(tmp_path, *words).stdout
    assert not (tmp_path / "data").exists()
    assert (
        f"Making a new database: {tmp_path}/data/blackjack.db" in command(tmp_path, *words, "--apply").stderr
    )
    assert command(tmp_path, "export", "balances").stdout == f"server,user,chips\n{SERVER},{BOB.user},12.5\n"
    assert next(tmp_path.glob("data/replaced-*.csv")).read_text().endswith(f"{BOB.user},1000\n")
    with instance_lock(tmp_path / "data" / "blackjack.db"):
        refused = command(tmp_path, *words, "--apply")
    assert (refused.returncode, "in use" in refused.stderr) == (2, True)


def test_importing_the_old_balances_removes_the_wallets_that_the_import_made(tmp_path, database):
    before = command(tmp_path, "export", "balances").stdout
    (file := tmp_path / "old.csv").write_text(f"user,chips\n{ANN.user},5\n{BOB.user},12.5\n")
    assert command(tmp_path, "import", file, "--server", SERVER, "--apply").returncode == 0
    words = ("import", next(tmp_path.rglob("replaced-*.csv")), "--server", SERVER)
    assert "1 wallet that the import made has never been used" in command(tmp_path, *words).stdout
    assert command(tmp_path, *words, "--apply").returncode == 0
    assert command(tmp_path, "export", "balances").stdout == before
    assert command(tmp_path, "audit").returncode == 0


def test_bad_settings_exit_78(tmp_path):
    done = command(tmp_path, "audit", BLACKJACK_IDLE_SECONDS="soon")
    assert (done.returncode, "BLACKJACK_IDLE_SECONDS" in done.stderr) == (78, True)
