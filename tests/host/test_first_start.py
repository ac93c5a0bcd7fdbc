"""What `run` looks at before it makes a database or saves a token."""

import asyncio
import os
import re
import shlex
from pathlib import Path

import pytest

from bot import config
from bot.cli import run
from bot.host import mounts
from tests.support.club import ANN, BOB, NOON, SERVER

COMMANDS = ["blackjack", "chips", "casino"]


@pytest.fixture
def start(host, api, monkeypatch):
    """`run`, as far as the point where the bot would connect."""
    monkeypatch.setenv("DISCORD_TOKEN", api.token)
    monkeypatch.setattr("bot.cli.service.serve", lambda _: print("Serving"))
    return lambda: host.run_aside("run")


@pytest.fixture
def mount(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("tables")
    monkeypatch.setattr(mounts, "MOUNTED", folder / "mounts")
    monkeypatch.setattr(mounts, "CONFIGURED", folder / "fstab")

    def mount(line):
        mounts.MOUNTED.write_text(f"overlay / overlay rw 0 0\n{line} rw 0 0\n")

    mount("proc /proc proc")
    return mount


@pytest.mark.parametrize("commands", [[], ["blackjack", "music"]])
async def test_a_true_first_start_needs_nothing(host, api, start, commands):
    api.commands = commands
    assert (await start()).stdout == "Serving\n" and host.database.exists()


@pytest.mark.parametrize("emptied", [False, True])
async def test_with_backups_on_disk_it_makes_nothing_and_its_command_restores_the_newest(
    host, start, emptied
):
    host.daily(ANN)
    host.back_up()
    host.daily(BOB)
    host.back_up(NOON + 60)
    chips = host.balances()
    host.database.write_bytes(b"") if emptied else host.database.unlink()
    before, result = host.files(), await start()

    assert (result.exit_code, host.files(), host.database.exists()) == (78, before, emptied)
    assert str(host.database) in result.stderr and "start_afresh = true" in result.stderr
    program, *words = shlex.split(re.search("run: (.*)", result.stderr)[1])
    assert os.access(program, os.X_OK) and host.run(*words).exit_code == 0
    assert (host.balances(), (await start()).exit_code) == (chips, 0)


async def test_in_another_folder_discords_commands_give_it_away(host, api, start):
    api.commands = COMMANDS
    for result in (await start(), await host.run_aside("check")):
        assert result.exit_code == 78 and "Discord already has its commands" in result.output
    assert not list(host.folder.iterdir())


async def test_while_discord_cannot_be_asked_nothing_is_made(host, api, start):
    await api.site.stop()
    assert ((await start()).exit_code, list(host.folder.iterdir())) == (1, [])


async def test_start_afresh_makes_a_database_and_never_touches_one(host, api, start):
    api.commands = COMMANDS
    host.daily(ANN)
    backup, chips = host.back_up(), host.balances()
    Path(".env").write_text("BLACKJACK_START_AFRESH=true")
    assert ((await start()).exit_code, host.balances()) == (0, chips)
    host.database.unlink()
    assert "Making a new database" in (await start()).stderr and backup.exists()


def test_an_import_makes_no_empty_casino_either(host):
    host.daily(ANN)
    host.back_up()
    host.database.unlink()
    Path("old.csv").write_text(f"user,chips\n{BOB.user},12\n")
    result = host.run("import", "old.csv", "--server", SERVER, "--apply")
    assert (result.exit_code, host.database.exists()) == (78, False)


@pytest.mark.parametrize("platform", ["DYNO", "RAILWAY_PROJECT_ID", "IN_BLACKJACK_IMAGE"])
async def test_a_disk_that_is_wiped_is_refused_unless_the_host_overrules(
    host, mount, start, monkeypatch, platform
):
    monkeypatch.setenv(platform, "1")
    for result in (await start(), await host.run_aside("check")):
        assert result.exit_code == 78 and "disk_lasts = true" in result.output
    assert not list(host.folder.iterdir())
    monkeypatch.setenv("BLACKJACK_DISK_LASTS", "true")
    assert (await start()).exit_code == 0


async def test_anybody_elses_container_just_runs(mount, start, monkeypatch):
    monkeypatch.setenv("container", "oci")
    assert (await start()).exit_code == 0


@pytest.mark.parametrize(
    ("mounted", "database", "lasts"),
    [
        ("/dev/sda1 /casino ext4", "/casino/blackjack.db", True),
        ("/dev/sda1 /casino ext4", "/casino/deeper/blackjack.db", True),
        (r"/dev/sda1 /my\040casino ext4", "/my casino/blackjack.db", True),
        ("/dev/sda1 /casino ext4", "/casino2/blackjack.db", False),
        ("tmpfs /casino tmpfs", "/casino/blackjack.db", False),
    ],
)
def test_only_a_mounted_disk_counts_as_a_volume(host, mount, monkeypatch, mounted, database, lasts):
    mount(mounted)
    monkeypatch.setenv("IN_BLACKJACK_IMAGE", "1")
    assert (mounts.wiped(Path(database)) is None) == lasts


def test_railways_volume_must_hold_the_database(host, mount, monkeypatch):
    monkeypatch.setenv("RAILWAY_ENVIRONMENT_NAME", "production")
    monkeypatch.setenv("RAILWAY_VOLUME_MOUNT_PATH", "/store")
    assert mounts.wiped(Path("/store/blackjack.db")) is None
    assert "to a file in /store" in mounts.wiped(Path("/data/blackjack.db"))


@pytest.mark.parametrize(("setting", "command"), [("DATABASE", "run"), ("BACKUP_FOLDER", "check")])
async def test_an_empty_mount_point_does_not_pass_for_its_disk(
    host, mount, start, monkeypatch, setting, command
):
    (usb := host.folder / "usb").mkdir()
    mounts.CONFIGURED.write_text(f"# a comment\nUUID=1\t{usb}  ext4 nofail 0 2\n")
    monkeypatch.setenv(f"BLACKJACK_{setting}", str(usb / "chips.db" if command == "run" else usb))
    result = await host.run_aside(command)
    assert (result.exit_code, "is not mounted" in result.output, list(usb.iterdir())) == (78, True, [])
    mount(f"/dev/sdb1 {usb} ext4")
    assert (await host.run_aside(command)).exit_code == 0


@pytest.fixture
def paste(host, api, monkeypatch):
    def paste(*typed):
        left = list(typed)
        monkeypatch.setattr("rich.prompt.Prompt.get_input", lambda *_, **__: left.pop(0))
        return asyncio.to_thread(run.ask_for_token)

    return paste


async def test_a_token_is_saved_only_once_discord_accepts_it_and_for_the_owner_only(api, paste, capsys):
    Path(".env").write_text(before := "DISCORD_TOKEN=\nBLACKJACK_DECKS=2")
    assert (await paste("a.wrong.token", ""), Path(".env").read_text()) == ("", before)

    token = await paste("not a token", "a.wrong.token", f" {api.token} ")

    assert token == config.load({}).discord_token == api.token
    assert (Path(".env").stat().st_mode & 0o777, config.load({}).defaults.rules.decks) == (0o600, 2)
    said = capsys.readouterr().out
    assert "Discord rejected that" in said and api.token not in said and "a.wrong" not in said


async def test_a_pasted_token_is_saved_where_it_will_be_read(api, paste, monkeypatch):
    monkeypatch.setenv("BLACKJACK_ENV_FILE", "mine.env")
    assert await paste(api.token) == config.load(os.environ).discord_token == api.token
    assert not Path(".env").exists()


async def test_a_pasted_token_is_not_saved_to_what_is_no_file(host, api, paste, monkeypatch, capsys):
    (folder := host.folder / "folder").mkdir()
    before = folder.stat().st_mode
    monkeypatch.setenv("BLACKJACK_ENV_FILE", "folder")
    assert await paste(api.token) == api.token and "is not saved" in capsys.readouterr().out
    assert folder.stat().st_mode == before
