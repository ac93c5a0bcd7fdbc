import gzip
import os
import time
from contextlib import nullcontext

import pytest

from bot.cli import installation, setup
from bot.host import disk
from bot.host.health import BackupTrouble, heartbeat
from bot.host.lock import instance_lock
from bot.store import schema
from tests.support.club import ANN


@pytest.fixture
def check(host, api, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", api.token)
    monkeypatch.setattr(disk, "free", lambda _: 10 * disk.LOW)
    return lambda: host.run_aside("check")


async def test_a_new_host_passes_gets_the_link_and_no_file_is_made(host, api, check):
    result = await check()
    assert result.exit_code == 0 and "warning" not in result.stdout
    assert f"oauth2/authorize?client_id={api.application['id']}" in result.stdout
    assert api.token not in result.output
    assert not list(host.folder.iterdir())


async def test_a_setting_without_its_prefix_is_a_warning(host, check):
    (host.folder / ".env").write_text("DATABASE=chips.db")
    result = await check()
    assert result.exit_code == 0
    assert "warning Settings: DATABASE in .env is left to other programs." in result.stdout


async def test_it_works_beside_a_running_bot_and_writes_nothing(host, check):
    host.daily(ANN)
    with instance_lock(host.database), host.club():
        before, result = host.files(), await check()
        assert host.files() == before
    assert result.exit_code == 0 and f"{host.database} is sound" in result.stdout


async def test_an_older_database_passes_and_is_not_migrated(host, check, monkeypatch):
    host.daily(ANN)
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, host.folder / "next.sql"])
    result = await check()
    assert result.exit_code == 0 and "older release" in result.stdout
    assert schema.version(host.database) == len(schema.MIGRATIONS) - 1


@pytest.mark.parametrize(
    ("field", "value", "cure"),
    [
        ("bot_public", True, "Public Bot"),
        ("bot_require_code_grant", True, "Code Grant"),
        ("interactions_endpoint_url", "https://example.invalid", "Endpoint URL"),
    ],
)
async def test_it_warns_of_the_applications_settings(api, check, field, value, cure):
    api.application[field] = value
    result = await check()
    assert result.exit_code == 0
    assert any(line.startswith("warning") and cure in line for line in result.stdout.splitlines())


@pytest.mark.parametrize(
    ("name", "value", "cure"),
    [
        ("DISCORD_TOKEN", "", "Reset Token"),
        ("DISCORD_TOKEN", "a.wrong.token", "rejected the token"),
        ("BLACKJACK_BACKUPS_KEPT", "0", "from 1 to 1,000"),
        ("BLACKJACK_DATABASE", ".", "is a folder"),
        ("BLACKJACK_DATABASE", "notes.txt", "not a blackjack-bot database"),
        ("BLACKJACK_DATABASE", "notes.txt/blackjack.db", "not a folder"),
        ("BLACKJACK_BACKUP_FOLDER", "notes.txt", "not a folder"),
        ("BLACKJACK_BACKUP_FOLDER", "mnt/usb/backups", "does not exist. Mount its disk"),
        ("BLACKJACK_BACKUP_FOLDER", "s3://bucket/x", "must be a path on this machine"),
        ("BLACKJACK_BACKUP_URL", "s3://bucket/x", "needs AWS_ACCESS_KEY_ID"),
    ],
)
async def test_bad_settings_exit_78_with_the_cure(host, check, monkeypatch, name, value, cure):
    (host.folder / "notes.txt").write_text("mine" * 200)
    monkeypatch.setenv(name, value)
    result = await check()
    assert result.exit_code == 78 and cure in result.output


async def test_damage_is_found_and_the_rest_is_still_checked(host, check):
    host.daily(ANN)
    with host.database.open("r+b") as file:
        file.seek(3 * 4096)
        file.write(b"\xff" * 4096)
    result = await check()
    assert result.exit_code == 78 and "restore a backup" in result.stdout and "client_id" in result.stdout


@pytest.mark.parametrize(("free", "status"), [(disk.LOW - 1, 0), (disk.RESERVE - 1, 1)])
async def test_a_low_disk_warns_and_then_fails(check, monkeypatch, free, status):
    monkeypatch.setattr(disk, "free", lambda _: free)
    result = await check()
    assert result.exit_code == status and "Free some space" in result.stdout


async def test_an_overdue_backup_is_a_warning(host, check):
    host.daily(ANN)
    host.back_up(0)
    result = await check()
    assert result.exit_code == 0 and "overdue" in result.stdout


async def test_no_network_is_not_blamed_on_the_token(api, check):
    await api.site.stop()
    result = await check()
    assert result.exit_code == 1 and "cannot be reached" in result.stdout


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a file away")
async def test_under_sudo_a_backup_folder_that_the_bot_cannot_use_is_pointed_out(host, check):
    host.daily(ANN)
    os.chown(host.database, 65534, 65534)
    host.database.with_name("backups").mkdir(mode=0o700)
    assert "does not belong to the database's owner" in (await check()).stdout


async def test_it_warns_of_a_lost_database_and_of_a_backup_in_its_place(host, check):
    host.daily(ANN)
    backup = host.back_up(0)
    host.database.unlink()
    assert str(backup) in (await check()).stdout
    host.database.write_bytes(gzip.decompress(backup.read_bytes()))
    result = await check()
    assert result.exit_code == 0 and "it is a backup" in result.stdout


async def test_a_stopped_bot_is_a_warning_and_the_status_stays_0(host, check):
    host.daily(ANN)
    result = await check()
    assert result.exit_code == 0 and "warning Bot: it is not running" in result.stdout
    with instance_lock(host.database):
        heartbeat(host.database).write(time.time())
        assert "warning Bot" not in (await check()).stdout


async def test_a_service_that_never_started_is_a_warning_with_its_own_cure(check, monkeypatch):
    installation.SERVICE_CONFIG.parent.mkdir()
    installation.SERVICE_CONFIG.touch()
    monkeypatch.setenv("BLACKJACK_CONFIG", str(installation.SERVICE_CONFIG))
    result = await check()
    assert result.exit_code == 0 and "sudo systemctl restart" in result.stdout


def test_the_services_paths_start_from_its_own_folder_wherever_the_host_is(host, monkeypatch):
    installation.SERVICE_CONFIG.parent.mkdir()
    installation.SERVICE_CONFIG.write_text('database = "chips.db"\nbackup_folder = "copies"\n')
    monkeypatch.setenv("BLACKJACK_CONFIG", str(installation.SERVICE_CONFIG))
    found = setup.settings()
    assert (found.database, found.backup_folder) == (
        host.folder / "state/chips.db",
        host.folder / "state/copies",
    )


async def test_a_failed_backup_is_a_warning_even_after_a_recent_good_one(host, check):
    host.daily(ANN)
    host.back_up(time.time())
    BackupTrouble(host.database).write("The backup failed: Read-only file system.")
    result = await check()
    assert result.exit_code == 0 and "warning Backups: The backup failed: Read-only" in result.stdout


@pytest.mark.parametrize(
    ("running", "silence", "status", "words"),
    [(True, 50, 0, "is running"), (True, 70, 1, "not connected"), (False, 0, 1, "is not running")],
)
def test_health_needs_a_running_bot_that_was_lately_connected(host, running, silence, status, words):
    heartbeat(host.database).write(time.time() - silence)
    with instance_lock(host.database) if running else nullcontext():
        result = host.run("health")
    assert result.exit_code == status and words in result.stdout


async def test_it_says_that_no_copy_is_off_the_machine(host, check):
    host.daily(ANN)
    assert "warning Off the machine: there is no copy. Set backup_url" in (await check()).stdout


async def test_start_afresh_is_not_to_be_left_on(host, check, monkeypatch):
    monkeypatch.setenv("BLACKJACK_START_AFRESH", "true")
    assert "warning" not in (await check()).stdout
    host.daily(ANN)
    assert "warning Settings: start_afresh has done its work" in (await check()).stdout


async def test_it_says_whether_discord_has_the_commands(host, api, check):
    host.daily(ANN)
    api.commands = ["blackjack", "music"]
    assert "warning Discord: it lacks /casino, /chips." in (await check()).stdout
    api.commands += ["casino", "chips"]
    assert "the commands are registered" in (await check()).stdout
