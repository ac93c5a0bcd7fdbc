import os
import runpy
import shutil
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path

import pytest
import typer
from typer.testing import CliRunner

from bot import config
from bot.cli import installation, setup
from bot.cli.output import Status
from bot.host import leftovers
from bot.host.lock import instance_lock
from bot.model.request import DAY
from bot.store import copies, rounds
from bot.store.connection import open_reader
from tests.support.club import ANN, BOB

DEPLOY = Path(__file__).parents[2] / "deploy"
UNIT = (DEPLOY / "blackjack-bot.service").read_text()
DIRECTIVES = dict(line.split("=", 1) for line in UNIT.splitlines() if "=" in line and line[0] != "#")


class Service:
    def __init__(self, folder):
        self.config, self.database = folder / "config.toml", folder / "blackjack.db"

    def adopt(self):
        script = typer.Typer()
        script.command()(runpy.run_path(str(DEPLOY / "adopt.py"))["adopt"])
        return CliRunner().invoke(script, [str(self.config), str(self.database)], catch_exceptions=False)


@pytest.fixture
def service(host, tmp_path_factory, monkeypatch):
    monkeypatch.setenv("HOME", os.environ.get("HOME", "/"))  # so that the script's change to it is undone
    (host.folder / ".env").write_text("DISCORD_TOKEN=a.b.c\nBLACKJACK_DECKS=2\nOTHER=kept\n")
    return Service(tmp_path_factory.mktemp("service").resolve())


def test_the_service_takes_the_token_the_settings_the_chips_and_the_open_hand(host, service):
    (host.folder / "config.toml").write_text('min_bet = 5\ngifts = false\nblackjack_pays = "6:5"\n')
    hand, chips, settings = host.open_hand(ANN), host.balances(), config.load({})
    backup = host.back_up()

    command = [sys.executable, DEPLOY / "adopt.py", service.config, service.database]  # as install.sh runs it
    assert subprocess.run(command, stdin=subprocess.DEVNULL).returncode == 0
    assert config.load({"BLACKJACK_CONFIG": str(service.config)}) == replace(
        settings, database=service.database
    )
    assert service.config.stat().st_mode & 0o777 == 0o640
    assert rounds.find(open_reader(service.database), hand.id) == hand.row
    # Commands in the checkout now find the service's database.
    assert host.balances() == chips and not host.database.exists()
    # The old file and its backups are where the service will let them age out.
    assert list(service.database.parent.glob("replaced-*/blackjack.db"))
    assert not backup.exists() and (service.database.with_name("backups") / backup.name).exists()
    dotenv = (host.folder / ".env").read_text()
    assert "OTHER=kept" in dotenv and "a.b.c" not in dotenv


def test_copies_from_upgrades_and_restores_go_where_they_will_age_out(host, service):
    host.daily(ANN)
    copies.copy(host.database, Path(f"{host.database}.schema-2"))
    assert host.run("restore", host.back_up()).exit_code == 0

    assert service.adopt().exit_code == 0

    assert [path.name for path in host.database.parent.rglob("*") if path.is_file()] == ["blackjack.db.lock"]
    removed = leftovers.remove_old(service.database, time.time() + 31 * DAY)
    assert sorted(path.name.split("-")[0] for path in removed) == [
        "blackjack.db.schema",
        "replaced",
        "replaced",
    ]


def test_running_it_again_changes_nothing(host, service):
    host.daily(ANN)
    service.adopt()
    before = host.files(), service.config.read_bytes(), service.database.read_bytes()
    assert service.adopt().exit_code == 0
    assert (host.files(), service.config.read_bytes(), service.database.read_bytes()) == before


@pytest.mark.parametrize("pointer", [True, False])
def test_what_is_corrected_in_dotenv_reaches_the_service_and_its_other_lines_stay(host, service, pointer):
    service.adopt()
    service.config.write_text(service.config.read_text().replace("min_bet = 1", "min_bet = 7  # mine"))
    with (host.folder / ".env").open("a" if pointer else "w") as file:
        file.write("DISCORD_TOKEN=the.right.one\nBLACKJACK_MAX_BET=90\nBLACKJACK_BACKUP_FOLDER=/mnt/x\n")

    result = service.adopt()

    now = config.load({})
    assert result.exit_code == 0 and "the.right.one" not in result.stdout + Path(".env").read_text()
    assert (now.discord_token, now.backup_folder) == ("the.right.one", Path("/mnt/x"))
    assert (now.defaults.max_bet, now.defaults.rules.decks) == (9000, 2)
    assert "min_bet = 7  # mine" in service.config.read_text()


@pytest.mark.parametrize("installed", [False, True])
def test_a_preset_an_emoji_and_settings_that_the_example_comments_out_are_carried(host, service, installed):
    if installed:
        service.adopt()
    with (host.folder / ".env").open("a", encoding="utf-8") as file:
        file.write("BLACKJACK_PRESET=european\nBLACKJACK_MAX_HANDS=2\nBLACKJACK_SYMBOL=🍪\n")
        file.write("BLACKJACK_PRIVACY_URL=https://example.com/p\n")
    before = config.load({})
    assert service.adopt().exit_code == 0
    assert config.load({}) == replace(before, database=service.database)


@pytest.mark.parametrize("url", ["", "s3://bucket/casino"])
def test_aws_keys_go_to_the_service_only_with_a_bucket(host, service, url):
    with (host.folder / ".env").open("a") as file:
        file.write(f"BLACKJACK_BACKUP_URL={url}\nAWS_ACCESS_KEY_ID=id\nAWS_SECRET_ACCESS_KEY=hush\n")
    assert service.adopt().exit_code == 0
    assert ('aws_secret_access_key = "hush"' in service.config.read_text()) == bool(url)


def test_a_pointer_to_settings_that_are_gone_is_named(host, service):
    service.adopt()
    service.config.unlink()
    result = host.run("run")
    assert result.exit_code == 78 and f"BLACKJACK_CONFIG in {host.folder / '.env'}" in result.stderr


def test_running_it_again_leaves_a_database_where_the_host_has_put_it(host, service):
    host.daily(ANN)
    service.adopt()
    moved = service.database.rename(host.folder / "volume.db")
    service.config.write_text(service.config.read_text().replace(str(service.database), str(moved)))
    assert service.adopt().exit_code == 0
    assert (moved.exists(), service.database.exists()) == (True, False)


def test_a_checkout_without_a_database_is_told_so_and_pointed_at_the_service(host, service):
    assert f"makes a new one at {service.database}" in service.adopt().stdout
    assert config.load({}).database == service.database


def test_two_databases_are_named_and_neither_is_touched(host, service):
    host.daily(ANN)
    shutil.copy(host.database, service.database)
    host.daily(BOB)
    before, result = (host.files(), service.database.read_bytes()), service.adopt()
    assert result.exit_code == 2
    assert str(host.database) in result.stderr and str(service.database) in result.stderr
    assert (host.files(), service.database.read_bytes()) == before


def test_it_refuses_while_make_run_is_running(host, service):
    host.daily(ANN)
    with instance_lock(host.database):
        result = service.adopt()
    assert result.exit_code == 2 and "in use" in result.stderr
    assert not list(service.config.parent.iterdir())


@pytest.mark.parametrize(
    ("dotenv", "cause"), [("", "no token"), ("DISCORD_TOKEN=a\nBLACKJACK_DATABASE=gone.db", "no such file")]
)
def test_a_missing_token_or_database_stops_the_move(host, service, dotenv, cause):
    host.daily(ANN)
    (host.folder / ".env").write_text(dotenv)
    before, result = host.files(), service.adopt()
    assert (result.exit_code, host.files()) == (78, before)
    assert cause in result.stderr and not list(service.config.parent.iterdir())


def test_another_folder_on_the_services_machine_is_told_of_the_service(host, capsys):
    installation.SERVICE_RELEASE.mkdir()
    assert "sudo blackjack-bot" in host.run("audit").stderr
    with setup.claimed(config.Config(database=host.database)):
        assert "not the service's database" in capsys.readouterr().err


def test_the_unit_restarts_soon_after_a_crash_and_never_on_bad_settings():
    assert int(DIRECTIVES["RestartSec"]) <= 5
    assert int(DIRECTIVES["RestartPreventExitStatus"]) == Status.BAD_SETTINGS


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="needs systemd")
def test_systemd_finds_no_fault_in_the_unit(tmp_path):
    unit = tmp_path / "blackjack-bot.service"
    # It insists that the program exists.
    unit.write_text(UNIT.replace(DIRECTIVES["ExecStart"].split()[0], sys.executable))
    result = subprocess.run(["systemd-analyze", "verify", unit], capture_output=True, text=True)
    assert result.returncode == 0 and unit.name not in result.stderr


@pytest.mark.parametrize("script", ["install.sh", "upgrade.sh", "rollback.sh", "uninstall.sh"])
def test_a_script_given_nonsense_shows_its_usage(script):
    result = subprocess.run([DEPLOY / script, "--nonsense"], capture_output=True, text=True)
    assert result.returncode == 1 and result.stderr.startswith("Usage: sudo")
