"""Telling a lost database from a first start, so that nobody plays on in an empty casino by accident."""

import asyncio
import logging
import shlex
from contextlib import suppress
from typing import NamedTuple

from bot.cli import installation
from bot.cli.output import tell
from bot.config import Config
from bot.host import rescue
from bot.host.backup_folder import BackupFolder
from bot.host.retention import BackupKind
from bot.model.bucket import BucketFailed
from bot.worker.parent import Worker, WorkerDied


class Sign(NamedTuple):
    """That the bot has run before."""

    what: str
    restorable: str


COMMANDS_AT_DISCORD = Sign("Discord already has its commands", "FILE")


def in_backups(config: Config) -> Sign | None:
    return _on_disk(config) or _in_bucket(config)


def ways_out(config: Config, sign: Sign) -> str:
    return (
        f"There is no database at {config.database.resolve()}, but this bot has run before: {sign.what}.\n"
        "A new one would put everyone back at their starting chips, so none was made. Do one of these:\n"
        "- If the database is somewhere else, start the bot from its usual folder, mount its disk or volume,"
        " or set database (BLACKJACK_DATABASE) to its path.\n"
        f"- To bring back a backup, run: {installation.program()} restore {shlex.quote(sign.restorable)}\n"
        "- To begin again with an empty casino, set start_afresh = true, or the variable"
        " BLACKJACK_START_AFRESH=true, for one start."
    )


def _on_disk(config: Config) -> Sign | None:
    backups = BackupFolder.of(config.database, config.backup_folder)
    found = []
    with suppress(OSError):  # a folder's faults do not hold up play, and upkeep reports them
        found += [
            (each.series is not BackupKind.UNBALANCED, each.made, backups.path_of(each))
            for each in backups.listed()
        ]
    with suppress(OSError):
        found += [(True, path.stat().st_mtime, path) for path in rescue.listed(backups)]
    if not found:
        return None
    *_, best = max(found)
    return Sign(f"it left backups in {best.parent}", str(best))


def _in_bucket(config: Config) -> Sign | None:
    if not config.backup_url:
        return None
    try:
        found = asyncio.run(Worker().call("bot.host.offsite:listed", config.bucket(config.backup_url)))
    except (BucketFailed, WorkerDied) as error:
        tell(f"Warning: the bot could not look for earlier backups. {error}", logging.WARNING)
        return None
    return Sign(f"it left backups in {config.backup_url}", config.backup_url) if found else None
