"""The running bot: its parts put together, started and stopped."""

import asyncio
import gc
import logging
import resource
import signal
import time
from contextlib import suppress
from typing import Any

from bot import __version__
from bot.casino import agenda
from bot.chat.channels import invite_link
from bot.chat.upkeep import LOOK_SECONDS, Upkeep
from bot.cli import application
from bot.cli.output import Status, stop
from bot.client import Bot
from bot.config import Config
from bot.host import health, rescue
from bot.host.backup_folder import BackupFolder
from bot.host.logins import Logins
from bot.host.timestamps import Timestamp
from bot.runtime.jobs import every
from bot.store.database import Database
from cogs import all_cogs

log = logging.getLogger(__name__)

STOP_PATIENCE_SECONDS = 5
WATCH_SECONDS = 1
_OBJECTS_BETWEEN_COLLECTIONS = 10_000
"""At Python's 700, a crowd's interactions are each searched for garbage several times while in flight."""


def serve(config: Config) -> None:
    _allow_many_connections()
    with application.discord_faults():
        asyncio.run(_serve(config))


async def _serve(config: Config) -> None:
    told_to_stop = asyncio.Event()
    for each in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(each, told_to_stop.set)
    health.heartbeat(config.database).prepare()
    if not await _wait_for_turn(Logins(config.database), told_to_stop):
        return
    async with Database(config.database) as database:
        files = rescue.OpenFiles(config.database)
        await database.erase_log()  # a kill may have come between a deletion and its erasing
        bot = Bot(config.house(), database, all_cogs, config.actions_per_minute)
        async with bot:
            bot.coach.prepare(config.defaults.rules)
            connection = asyncio.create_task(bot.start(config.discord_token))
            watching = asyncio.create_task(_until_missing(files))
            others = [watching, *map(asyncio.create_task, (told_to_stop.wait(), _keep_house(bot, config)))]
            ended, _ = await asyncio.wait([connection, *others], return_when=asyncio.FIRST_COMPLETED)
            await _cancel(*others)
            await bot.finish(STOP_PATIENCE_SECONDS)
            await _cancel(connection)
        # Whatever stopped the bot, closing a deleted file would be the end of it.
        last_words = await _rescue(database, config) if files.missing() or watching in ended else None
    if last_words:
        stop(Status.BAD_SETTINGS, last_words)  # the host must choose which file to carry on with
    for task in ended:
        task.result()
    log.info("Stopped")


async def _wait_for_turn(logins: Logins, told_to_stop: asyncio.Event) -> bool:
    """False if the bot was stopped meanwhile."""
    if seconds := logins.wait(time.time()):
        log.warning("The bot has started very often, so it waits %.0f s before it logs in again", seconds)
        with suppress(TimeoutError):
            await asyncio.wait_for(told_to_stop.wait(), seconds)
            return False
    logins.take_turn(time.time())
    return True


async def _until_missing(files: rescue.OpenFiles) -> None:
    while not (missing := files.missing()):
        await asyncio.sleep(WATCH_SECONDS)
    log.error("%s is no longer the file that the bot opened, so the bot is stopping", missing.absolute())


async def _rescue(database: Database, config: Config) -> str:
    """Returns the cause and the cure."""
    backups, path = BackupFolder.of(config.database, config.backup_folder), config.database.absolute()
    saved = await database.between_commits(lambda db: rescue.save(db, backups, time.time()))
    cause = f"{path} or its write-ahead log was deleted, moved or replaced while the bot was running."
    if not saved:
        return f"{cause} No folder could take a copy. Put the file back, or run `blackjack-bot restore FILE`."
    return (
        f"{cause} Everything up to the last press is saved in {saved}\n"
        f"To carry on with it, open hands included, move it to {path} and start the bot."
    )


async def _keep_house(bot: Bot, config: Config) -> None:
    """Deadlines start only once players can press again."""
    await bot.connected.wait()
    runner, heartbeat = bot.runner, health.heartbeat(config.database)
    # Before any press can be stored: an upgrade that finds no heartbeat puts the earlier database back.
    heartbeat.write(time.time())
    log.info(
        "blackjack-bot %s is running. Invite it with %s", __version__, invite_link(bot.application_id or 0)
    )
    for warning in application.warnings(bot.application) if bot.application else ():
        log.warning("Discord: %s", warning)
    gc.freeze()  # what was loaded stays for good, so collections need not look at it
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    await asyncio.gather(
        bot.keep_time(),
        _beat_while_connected(bot, heartbeat),
        every(1, "grading", bot.coach.catch_up),
        every(3600, "sweeping", lambda: runner.run(agenda.sweep, long=True)),
        every(LOOK_SECONDS, "upkeep", Upkeep(bot, runner, config).look),
    )


async def _beat_while_connected(bot: Bot, heartbeat: Timestamp) -> None:
    lost: set[int] = set()

    async def lose(shard: int) -> None:
        lost.add(shard)

    async def regain(shard: int) -> None:
        lost.discard(shard)

    bot.add_listener(lose, "on_shard_disconnect")
    bot.add_listener(regain, "on_shard_connect")
    bot.add_listener(regain, "on_shard_resumed")
    while True:
        await asyncio.sleep(health.BEAT_SECONDS)
        if not lost:
            heartbeat.write(time.time())


async def _cancel(*tasks: asyncio.Task[Any]) -> None:
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)


def _allow_many_connections() -> None:
    """Each answer in flight is a socket, and the usual limit of 1,024 is less than one large burst."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 8192)), hard))
