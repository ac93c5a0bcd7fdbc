"""Backups in a bucket, against moto's server on loopback."""

import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from bot import config
from bot.host import offsite
from bot.host.retention import HOUR, BackupKind, Schedule
from bot.model.bucket import BucketFailed
from bot.model.request import DAY
from tests.loopback.process import BotProcess
from tests.loopback.server import Discord
from tests.support.club import ANN, BOB, NOON


def copy_off(host, now, kept=7):
    settings = config.load({})
    return offsite.copy_off(settings.bucket(settings.backup_url), host.backups, Schedule(24, kept), now)


def back_up(host, now=NOON, series=BackupKind.DAILY, kept=7):
    made = host.back_up(now, series, kept)
    copy_off(host, now, kept)
    return made.name


def lose_the_machine(host):
    shutil.rmtree(host.database.parent)


def test_each_backup_is_copied_once_and_pruned_as_on_disk(host, storage):
    host.daily(ANN)
    storage.client.put_object(Bucket=storage.name, Key="casino/mine.db.gz", Body=b"")
    made = [back_up(host, NOON + days * DAY, kept=2) for days in range(3)]
    made.append(back_up(host, NOON + 2 * DAY + HOUR, BackupKind.HOURLY, kept=2))
    assert storage.names() == {"mine.db.gz", *made[1:]}
    assert copy_off(host, NOON + 2 * DAY + HOUR, kept=2) == 0


def test_keys_that_may_not_delete_are_no_fault(host, storage):
    host.daily(ANN)
    storage.forbid("s3:DeleteObject")
    assert {back_up(host, NOON + days * DAY, kept=1) for days in range(2)} == storage.names()


def test_keys_that_may_not_list_still_get_each_backup_there(host, storage, monkeypatch):
    def refuse(_):
        raise BucketFailed

    monkeypatch.setattr(offsite, "listed", refuse)
    host.daily(ANN)
    assert {back_up(host, NOON + days * DAY) for days in range(2)} == storage.names()


def test_a_disk_that_was_rolled_back_prunes_no_later_backup(host, storage):
    host.daily(ANN)
    back_up(host)
    shutil.copytree("data", "snapshot")
    later = back_up(host, NOON + 20 * DAY)
    lose_the_machine(host)
    Path("snapshot").rename("data")
    copy_off(host, NOON + 21 * DAY)
    assert later in storage.names()


def test_a_new_machine_is_back_in_one_command(host, storage):
    host.daily(ANN)
    first, earlier = back_up(host), host.balances()
    host.daily(BOB)
    newest, later = back_up(host, NOON + HOUR, BackupKind.HOURLY), host.balances()
    lose_the_machine(host)

    result = host.run("restore", f"{storage.url}/")
    assert (result.exit_code, host.balances(), newest in result.stdout) == (0, later, True)
    assert {path.name for path in host.folder.iterdir()} == {"config.toml", "data"}

    (path,) = (path for path in storage.paths() if path.endswith(first))
    assert (host.run("restore", f"s3://{storage.name}/{path}").exit_code, host.balances()) == (0, earlier)


def test_a_folder_may_be_named_like_a_file_and_a_file_as_the_host_likes(host, storage):
    folder = f"{storage.url}/blackjack.db"
    Path(".env").write_text(f"BLACKJACK_BACKUP_URL={folder}")
    host.daily(ANN)
    made, chips = back_up(host), host.balances()
    storage.client.upload_file(str(host.backups.folder / made), storage.name, "casino/mine.db.gz")
    for url in (folder, f"{storage.url}/mine.db.gz"):
        lose_the_machine(host)
        assert (host.run("restore", url).exit_code, host.balances()) == (0, chips)


def test_when_the_newest_is_refused_the_earlier_ones_are_named(host, storage):
    host.daily(ANN)
    back_up(host)
    chips = host.balances()
    with host.club() as club:
        club.db.execute("UPDATE wallets SET balance = 7")
    back_up(host, NOON + DAY)
    lose_the_machine(host)

    refused = host.run("restore", storage.url)

    assert (refused.exit_code, host.database.exists()) == (2, False)
    assert (host.run("restore", refused.stderr.split()[-1]).exit_code, host.balances()) == (0, chips)


def test_of_several_databases_none_is_guessed_and_none_prunes_another(host, storage):
    for person, days in ((ANN, 0), (BOB, 90)):
        host.daily(person)
        back_up(host, NOON + days * DAY)
        lose_the_machine(host)

    result = host.run("restore", storage.url)

    assert (result.exit_code, host.database.parent.exists(), len(storage.paths())) == (2, False, 2)
    assert all(f"s3://{storage.name}/{path}" in result.stderr for path in storage.paths())


@pytest.mark.parametrize(
    ("url", "status", "cause"),
    [
        ("{}", 2, "There is no backup"),
        ("{}/gone.db.gz", 1, "NoSuchKey"),
        ("s3://no-such-bucket", 1, "NoSuchBucket"),
        ("s3://", 2, "such as s3://bucket/folder"),
        ("ftp://bucket/x", 2, "such as s3://bucket/folder"),
    ],
)
def test_an_address_with_no_backup_changes_nothing(host, storage, url, status, cause):
    host.daily(ANN)
    before, result = host.files(), host.run("restore", url.format(storage.url))
    assert (result.exit_code, host.files()) == (status, before) and cause in result.stderr


def test_without_keys_no_client_is_made(host, monkeypatch):
    monkeypatch.setattr(offsite, "S3Store", lambda *_, **__: pytest.fail("It would look for keys by itself"))
    result = host.run("restore", "s3://bucket/casino")
    assert result.exit_code == 78 and "AWS_SECRET_ACCESS_KEY" in result.stderr


def test_check_gives_the_age_of_this_databases_newest_copy(host, storage):
    host.daily(ANN)
    assert "warning Off the machine: there is no copy in" in host.run("check").stdout
    back_up(host, time.time() - 3 * DAY)
    assert (
        f"warning Off the machine: the newest copy in {storage.url} is 3 days old" in host.run("check").stdout
    )
    back_up(host, time.time() - 5 * HOUR)
    assert (
        f"ok      Off the machine: the newest copy in {storage.url} is 5 hours old"
        in host.run("check").stdout
    )


async def test_backups_in_the_bucket_keep_an_empty_casino_from_being_made(host, storage, api, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", api.token)
    host.daily(ANN)
    back_up(host)
    lose_the_machine(host)
    result = await host.run_aside("run")
    assert (result.exit_code, host.database.parent.exists()) == (78, False)
    assert f"restore {storage.url}\n" in result.stderr


def test_the_bot_itself_never_loads_obstore():
    probe = "import sys, bot.cli.run, bot.cli.service; sys.exit('obstore' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", probe]).returncode == 0


async def test_the_real_bot_backs_up_to_the_bucket_through_its_worker(host, storage):
    host.daily(ANN)
    settings = {"BLACKJACK_DATABASE": str(host.database), "BLACKJACK_BACKUP_HOURS": "24"}
    async with Discord() as discord, BotProcess(discord, host.folder, **settings) as bot:
        await bot.start()
        await bot.logs(f"Copied the backup to {storage.url}")
        assert await bot.stop() == 0
    assert storage.names() == {path.name for path in host.backups.folder.iterdir()}
