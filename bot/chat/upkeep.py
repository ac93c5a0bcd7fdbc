"""Backing up while the bot runs, and telling its owner when that or the disk needs a hand."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

import discord
from rich import filesize

from bot.chat import transport
from bot.config import Config
from bot.host import diagnosis, disk
from bot.host.backup import BackupFailed, WrittenBackup, back_up
from bot.host.backup_folder import BackupFolder
from bot.host.health import BackupTrouble
from bot.host.retention import Schedule
from bot.host.timestamps import Timestamp
from bot.model.bucket import BucketFailed
from bot.model.request import DAY
from bot.runtime import faults
from bot.runtime.runner import Runner
from bot.store import copies
from bot.store.connection import StorageError
from bot.store.schema import UnfitDatabase
from bot.worker.parent import Worker, WorkerDied

log = logging.getLogger(__name__)

LOOK_SECONDS = 60
RETRY_SECONDS = 3600
_LONGEST_MESSAGE = 2000


class _Chore:
    """One that has failed is left for an hour."""

    def __init__(self, name: str, work: Callable[[float], Awaitable[str | None]]) -> None:
        self._name, self._work = name, work
        self._failed_at = 0.0
        self.trouble: str | None = None

    async def attend(self, now: float) -> None:
        if _rested(self._failed_at, now):
            self.trouble = await self._attempt(now)
            if self.trouble:
                log.error("%s", self.trouble)
                self._failed_at = now

    async def _attempt(self, now: float) -> str | None:
        try:
            return await self._work(now)
        except (BackupFailed, BucketFailed, WorkerDied, StorageError, OSError) as error:
            return f"The {self._name} failed: {error}"
        except UnfitDatabase as error:
            return f"The {self._name} failed: {error.path} is damaged. {diagnosis.RESTORE}"
        except Exception as error:  # noqa: BLE001 - whatever the cause, the owner must hear of it
            faults.report(f"the {self._name}", error)
            return f"The {self._name} failed with {type(error).__name__}. The log has the details."


class Upkeep:
    def __init__(self, client: discord.Client, runner: Runner, config: Config) -> None:
        self._client, self._runner, self._config = client, runner, config
        self._backups = BackupFolder.of(config.database, config.backup_folder)
        self._schedule = Schedule(config.backup_hours, config.backups_kept)
        self._last_notice = Timestamp(config.database, "notice")
        self._told_at = self._last_notice.prepare()
        # A worker of its own, so that no picture queues behind a backup.
        self._worker = Worker(patience_seconds=RETRY_SECONDS)
        self._chores = [_Chore("backup", self._back_up), _Chore("backup to the bucket", self._copy_off)]
        self._bucket_is_behind = True
        self._disk_trouble: str | None = None
        self._tried_notice_at = 0.0

    async def look(self) -> None:
        now = self._runner.house.clock()
        if self._config.backup_hours:
            for chore in self._chores:
                await chore.attend(now)
        troubles = [chore.trouble for chore in self._chores if chore.trouble]
        BackupTrouble(self._config.database).write("\n".join(troubles))
        await self._watch_disk()
        troubles += [self._disk_trouble] if self._disk_trouble else []
        if troubles and abs(now - self._told_at) >= DAY and _rested(self._tried_notice_at, now):
            self._tried_notice_at = now
            await self._tell_owner("\n".join(troubles), now)

    async def _back_up(self, now: float) -> str | None:
        database = self._runner.database
        if await database.read(copies.is_blank):
            return None
        played_at = await database.read(copies.played_at)
        # In a thread, as the folder may be on a slow network share.
        if not (series := await asyncio.to_thread(self._backups.due, now, self._schedule.hours, played_at)):
            return None
        job = f"{back_up.__module__}:{back_up.__name__}"
        written: WrittenBackup = await self._worker.call(job, self._backups, series, self._schedule, now)
        self._bucket_is_behind = True
        log.info("Backed up to %s (%s)", written.path, filesize.decimal(written.size))
        for path in written.removed:
            log.info("Removed the old copy %s", path)
        return written.trouble

    async def _copy_off(self, now: float) -> None:
        if self._config.backup_url and self._bucket_is_behind:
            bucket = self._config.bucket(self._config.backup_url)
            if await self._worker.call(
                "bot.host.offsite:copy_off", bucket, self._backups, self._schedule, now
            ):
                log.info("Copied the backup to %s", bucket.url)
            self._bucket_is_behind = False

    async def _watch_disk(self) -> None:
        was_low, database = self._disk_trouble, self._backups.database
        self._disk_trouble = None
        if disk.free(database) < disk.LOW:
            with suppress(OSError, StorageError, UnfitDatabase):  # the next backup reports these
                await asyncio.to_thread(self._backups.make_room, disk.LOW)
        if (free := disk.free(database)) < disk.LOW:
            self._disk_trouble = (
                f"The disk that holds {database} has only {filesize.decimal(free)} free."
                " Play stops when it is full. Free some space, or lower backups_kept."
            )
            if not was_low:
                log.warning("%s", self._disk_trouble)

    async def _tell_owner(self, trouble: str, now: float) -> None:
        text = f"The machine that I run on needs a look.\n{discord.utils.escape_markdown(trouble)}"
        try:
            application = await self._client.application_info()
            # A team's `owner` is a placeholder that takes no messages.
            owner = (application.team and application.team.owner_id) or application.owner.id
            channel = await self._client.create_dm(discord.Object(owner))
            # Before sending, since a message whose answer is lost may have arrived.
            self._told_at = now
            self._last_notice.write(now)
            await channel.send(text[:_LONGEST_MESSAGE])
        except transport.DISCORD_FAULTS as error:
            log.warning("The application's owner could not be told: %s", transport.describe(error))


def _rested(tried_at: float, now: float) -> bool:
    return abs(now - tried_at) >= RETRY_SECONDS
