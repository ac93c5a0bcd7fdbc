import asyncio
import errno
import logging
import pkgutil
from pathlib import Path

import discord
import pytest

from bot.casino.economy import bank
from bot.casino.transaction import House
from bot.chat.upkeep import Upkeep
from bot.config import Config
from bot.host import disk
from bot.host.backup_folder import BackupFolder
from bot.host.health import BackupTrouble
from bot.host.retention import HOUR, BackupKind
from bot.model.request import Person, Request
from bot.runtime.runner import Runner
from bot.store.database import Database
from bot.worker.parent import Worker
from tests.support.club import NOON, SERVER, Clock


async def call_here(_, name, *arguments):
    """In place of a worker process, which takes a second to start."""
    return await asyncio.to_thread(pkgutil.resolve_name(name), *arguments)


class Running:
    def __init__(self, client, casino):
        self.client, self.runner, self.path = client, casino, casino.database.path

    def start(self, **settings):
        """As after a restart: nothing is remembered."""
        self.upkeep = Upkeep(self.client, self.runner, Config(database=self.path, **settings))

    async def play(self, hour=-1):
        at = self.runner.house.clock.now = NOON + int(hour * HOUR)
        await self.runner.run(bank.claim_daily, Request(SERVER, Person(at, "Dee"), at, at=at))

    async def look_at(self, *hours):
        for hour in hours:
            self.runner.house.clock.now = NOON + hour * HOUR
            await self.upkeep.look()

    def backups(self, series=BackupKind.DAILY):
        listed = BackupFolder.of(self.path, None).listed()
        return sorted((each.made - NOON) / HOUR for each in listed if each.series is series)


@pytest.fixture
async def bot(host, api, monkeypatch, caplog):
    caplog.set_level(logging.INFO, "bot")
    monkeypatch.setattr(disk, "free", lambda _: 10 * disk.LOW)
    host.database.parent.mkdir()
    async with Database(host.database) as database, discord.Client(intents=discord.Intents.none()) as client:
        await client.login(api.token)
        running = Running(client, Runner(House(clock=Clock()), database, show=print))
        running.start()
        monkeypatch.setattr(Worker, "call", call_here)
        yield running


def logged(caplog):
    return [record.getMessage() for record in caplog.records if record.name.startswith("bot.")]


async def test_the_first_backup_waits_for_a_player(bot, api, caplog):
    await bot.look_at(0)
    assert bot.backups() == [] and logged(caplog) == []
    await bot.play()
    await bot.look_at(1)
    assert bot.backups() == [1] and api.messages == []
    assert [line.split()[:3] for line in logged(caplog)] == [["Backed", "up", "to"]]


async def test_the_schedule_outlasts_restarts_and_a_set_number_are_kept(bot):
    await bot.play()
    for hour in (0, 5.9, 6, 7, 13):
        bot.start(backup_hours=6, backups_kept=2)
        await bot.look_at(hour)
    assert bot.backups() == [6, 13]


async def test_backups_can_be_off_and_the_disk_is_still_watched(bot, api, monkeypatch):
    monkeypatch.setattr(disk, "free", lambda _: disk.LOW - 1)
    await bot.play()
    bot.start(backup_hours=0)
    await bot.look_at(0)
    assert bot.backups() == [] and len(api.messages) == 1


async def test_a_failed_backup_is_retried_hourly_and_told_daily(bot, host, api, caplog):
    in_the_way = host.database.with_name("backups")
    in_the_way.touch()
    await bot.play()
    await bot.look_at(0, 0.5, 1)
    assert len(logged(caplog)) == 2
    ((to, text),) = api.messages
    assert to == int(api.application["owner"]["id"]) and "backup failed" in text
    assert str(in_the_way) in BackupTrouble(host.database).read()

    bot.start()
    await bot.look_at(23)
    assert len(api.messages) == 1
    await bot.look_at(24)
    assert len(api.messages) == 2

    in_the_way.unlink()
    await bot.look_at(48)
    assert bot.backups() == [48] and len(api.messages) == 2
    assert BackupTrouble(host.database).read() is None


async def test_a_full_disk_is_told_once_a_day_across_restarts(bot, api, monkeypatch, caplog):
    def no_space(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(disk, "free", lambda _: 0)
    monkeypatch.setattr(Path, "touch", no_space)
    await bot.look_at(0, 1, 2)
    assert len(logged(caplog)) == 1
    for hour in (3, 23, 25, 26):
        bot.start()
        await bot.look_at(hour)
    assert ["only 0 bytes free" in text for _, text in api.messages] == [True, True]


async def test_a_teams_owner_is_told(bot, api, monkeypatch):
    monkeypatch.setattr(disk, "free", lambda _: 0)
    api.application["team"] = {"id": "7", "name": "Us", "icon": None, "members": [], "owner_user_id": "77"}
    await bot.look_at(0)
    assert [to for to, _ in api.messages] == [77]


@pytest.mark.parametrize(("refused", "hours"), [("channels", 1), ("messages", 24)])
async def test_a_notice_that_cannot_be_sent_is_logged_and_tried_later(
    bot, api, monkeypatch, caplog, refused, hours
):
    monkeypatch.setattr(disk, "free", lambda _: 0)
    api.refused = {refused}
    await bot.look_at(0)
    assert "could not be told" in logged(caplog)[-1]
    api.refused = set()
    await bot.look_at(hours - 0.1)
    assert api.messages == []
    await bot.look_at(hours)
    assert len(api.messages) == 1


async def test_it_backs_up_each_hour_in_which_somebody_has_played(bot):
    await bot.play()
    await bot.look_at(0, 1, 2)
    await bot.play(2.5)
    await bot.look_at(2.5)
    await bot.play(2.75)
    bot.start()
    await bot.look_at(3, 3.5, 5, 6)
    assert (bot.backups(), bot.backups(BackupKind.HOURLY)) == ([0], [2.5, 3.5])


async def test_hourly_backups_give_way_to_play(bot, api, monkeypatch):
    for hour in range(4):
        await bot.play(hour - 0.5)
        await bot.look_at(hour)
    monkeypatch.setattr(disk, "free", lambda _: disk.LOW - 1)
    await bot.look_at(3.1, 3.2)
    assert (bot.backups(), bot.backups(BackupKind.HOURLY), len(api.messages)) == ([0], [3], 1)


async def test_the_owner_hears_at_once_of_books_that_do_not_balance(bot, api):
    await bot.play()
    await bot.runner.database.write(lambda db: db.execute("UPDATE wallets SET balance = 7").rowcount)
    await bot.look_at(0, 0.5)
    ((_, text),) = api.messages
    assert "do not balance" in text and "do not balance" in BackupTrouble(bot.path).read()
    assert (bot.backups(), bot.backups(BackupKind.UNBALANCED)) == ([], [0])


async def test_no_folder_is_made_for_a_disk_that_is_not_mounted(bot, host, api):
    await bot.play()
    bot.start(backup_folder=host.folder / "mnt/usb/backups")
    await bot.look_at(0)
    assert "Mount its disk" in api.messages[0][1] and not (host.folder / "mnt").exists()


async def test_a_failing_bucket_is_told_holds_up_no_backup_and_catches_up(bot, host, api, storage):
    storage.client.delete_bucket(Bucket=storage.name)
    bot.start(**storage.settings)
    for hour in range(2):
        await bot.play(hour - 0.5)
        await bot.look_at(hour)
    ((_, text),) = api.messages
    assert "backup to the bucket failed" in text and "NoSuchBucket" in text and "hush" not in text
    assert (bot.backups(), bot.backups(BackupKind.HOURLY)) == ([0], [1])

    storage.client.create_bucket(Bucket=storage.name)
    await bot.look_at(2)
    assert storage.names() == {path.name for path in host.backups.folder.iterdir()}
    assert BackupTrouble(host.database).read() is None
