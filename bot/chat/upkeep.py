"""Backing up while the bot runs, and telling its owner when that or the disk needs a hand."""

import asyncio
import logging

import discord
from rich import filesize

from bot.chat import transport
from bot.config import Config
from bot.host import diagnosis, disk
from bot.host.backup import BackupFailed, back_up
from bot.host.backup_folder import BackupFolder
from bot.host.health import BackupTrouble
from bot.host.timestamps import Timestamp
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


class Upkeep:
    def __init__(self, client: discord.Client, runner: Runner, config: Config) -> None:
        self._client, self._runner, self._config = client, runner, config
        self._backups = BackupFolder.of(config.database, config.backup_folder)
        self._last_notice = Timestamp(config.database, "notice")
        self._told_at = self._last_notice.prepare()
        # A worker of its own, so that no picture queues behind a backup.
        self._worker = Worker(patience_seconds=RETRY_SECONDS)
        self._backup_trouble: str | None = None
        self._disk_trouble: str | None = None
        self._tried_backup_at = self._tried_notice_at = 0.0

    async def look(self) -> None:
        now = self._runner.house.clock()
        if self._config.backup_hours and _rested(self._tried_backup_at, now):
            self._backup_trouble = await self._back_up_if_due(now)
            BackupTrouble(self._config.database).write(self._backup_trouble)
            if self._backup_trouble:
                log.error("%s", self._backup_trouble)
                self._tried_backup_at = now
        self._watch_disk()
        troubles = [each for each in (self._backup_trouble, self._disk_trouble) if each]
        if troubles and abs(now - self._told_at) >= DAY and _rested(self._tried_notice_at, now):
            self._tried_notice_at = now
            await self._tell_owner("\n".join(troubles), now)

    async def _back_up_if_due(self, now: float) -> str | None:
        """Returns what went wrong."""
        try:
            # In a thread, as the folder may be on a slow network share.
            due = await asyncio.to_thread(self._backups.is_due, now, self._config.backup_hours)
            if due and not await self._runner.database.read(copies.is_blank):
                job = f"{back_up.__module__}:{back_up.__name__}"
                path, size = await self._worker.call(job, self._backups, self._config.backups_kept, now)
                log.info("Backed up to %s (%s)", path, filesize.decimal(size))
        except (BackupFailed, WorkerDied, StorageError, OSError) as error:
            return f"The backup failed: {error}"
        except UnfitDatabase as error:
            return f"The backup failed: {error.path} is damaged. {diagnosis.RESTORE}"
        except Exception as error:  # noqa: BLE001 - whatever the cause, the owner must hear of it
            faults.report("the backup", error)
            return f"The backup failed with {type(error).__name__}. The log has the details."
        return None

    def _watch_disk(self) -> None:
        was_low, free = self._disk_trouble, disk.free(self._backups.database)
        self._disk_trouble = None
        if free < disk.LOW:
            self._disk_trouble = (
                f"The disk that holds {self._backups.database} has only {filesize.decimal(free)} free."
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
