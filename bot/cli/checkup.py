"""`check` and `health`. They change nothing, and work while the bot runs."""

import stat
import time
from collections.abc import Iterator
from contextlib import suppress
from datetime import timedelta
from typing import NamedTuple

from babel.dates import format_timedelta
from rich import filesize
from rich.console import Console
from rich.text import Text

from bot.cli import forget, installation, lost_database, setup
from bot.cli.output import Status
from bot.cli.run import WHERE
from bot.config import Config
from bot.host import diagnosis, disk, mounts
from bot.host.backup_folder import BackupFolder
from bot.host.health import BackupTrouble, Health, health_of
from bot.model.bucket import BucketFailed
from bot.runtime.faults import Undelivered
from bot.store import backup_mark, copies, schema
from bot.store.connection import StorageError
from bot.store.schema import UnfitDatabase


class Checked(NamedTuple):
    text: str
    failure: Status | None = None
    warning: bool = False


def check() -> None:
    """Check the settings, the database, the disk, the backups and the token, and print the invite link."""
    config = setup.settings()
    console, worst = Console(soft_wrap=True), 0
    for subject, look in (
        ("Settings", _settings),
        ("Database", _database),
        ("Disk", _disk),
        ("Backups", _backups),
        ("Off the machine", _off_the_machine),
        ("Bot", _bot),
        ("Servers", _servers),
        ("Discord", _discord),
    ):
        try:
            lines = list(look(config))
        except UnfitDatabase as error:
            lines = [Checked(setup.unfit(error), Status.BAD_SETTINGS)]
        except (OSError, StorageError) as error:
            cure = diagnosis.cause_and_cure(error) or "Check the path and who owns it."
            lines = [Checked(f"{error}. {cure}", Status.BAD_SETTINGS)]
        for text, failure, warning in lines:
            mark, colour = (
                ("FAILED", "red") if failure else ("warning", "yellow") if warning else ("ok", "green")
            )
            # Not a table, which would fold the paths and the link that a host must copy.
            line = Text.assemble((f"{mark:8}", colour), f"{subject}: {text}".replace("\n", "\n" + " " * 8))
            console.print(line)
            worst = max(worst, failure or 0)
    if worst:
        raise SystemExit(int(worst))


def health() -> None:
    """Say whether the bot is running and connected to Discord, and exit 1 if it is not."""
    database = setup.settings().database
    with setup.database_faults(database):
        found = health_of(database, time.time())
    print(f"The bot {_in_words(found)}")
    if found is not Health.RUNNING:
        raise SystemExit(Status.FAILED.value)


def _in_words(found: Health) -> str:
    log, start = "Its log", "blackjack-bot run"
    if installation.is_the_service():
        log, start = "`sudo journalctl -u blackjack-bot`", "sudo systemctl restart blackjack-bot"
    elif installation.is_docker():
        log, start = "`docker compose logs`", "docker compose up -d --force-recreate"
    return {
        Health.RUNNING: "is running.",
        Health.DISCONNECTED: f"has started, but is not connected to Discord. {log} says why.",
        Health.STOPPED: f"is not running. {log} says why it stopped, and `{start}` starts it.",
    }[found]


def _bot(config: Config) -> Iterator[Checked]:
    if config.database.is_file() or installation.is_the_service():  # a newcomer has had nothing to start yet
        found = health_of(config.database, time.time())
        yield Checked(f"it {_in_words(found)}", warning=found is not Health.RUNNING)


def _settings(config: Config) -> Iterator[Checked]:
    yield Checked("all are valid.")  # bad ones have stopped the command, with their cure
    yield from (Checked(text, warning=True) for text in setup.warnings(config))


def _database(config: Config) -> Iterator[Checked]:
    path = config.database.resolve()
    if path.is_dir():
        yield Checked(f"{path} is a folder. Set database to a file in it.", Status.BAD_SETTINGS)
    elif blocked := mounts.unmounted(path) or diagnosis.unwritable_database(path):
        yield Checked(blocked, Status.BAD_SETTINGS)
    elif not (found := schema.version(path)):
        if not config.start_afresh and (sign := lost_database.in_backups(config)):
            yield Checked(lost_database.ways_out(config, sign), Status.BAD_SETTINGS)
        else:
            yield Checked(f"there is none at {path} yet. `blackjack-bot run` makes it.")
    else:
        copies.require_sound(path)
        older = " It is from an older release, and `blackjack-bot run` upgrades it."
        size = filesize.decimal(copies.size(path))
        yield Checked(f"{path} is sound ({size}).{older * (found < len(schema.MIGRATIONS))}")
        if backup_mark.is_on(path):
            yield Checked(
                "it is a backup, so the next start ends its open play, as `restore` does.", warning=True
            )
        if path.stat().st_uid == 0 and path.parent.stat().st_uid != 0:
            cure = f"chown --reference={path.parent} {path}*"
            yield Checked(
                f"it belongs to root, unlike its folder. For the service, run: {cure}", warning=True
            )


def _disk(config: Config) -> Iterator[Checked]:
    if not config.disk_lasts and (wiped := mounts.wiped(config.database)):
        yield Checked(wiped, Status.BAD_SETTINGS)
    free = disk.free(config.database)
    if free >= disk.LOW:
        yield Checked(f"{filesize.decimal(free)} free.")
    else:
        text = f"only {filesize.decimal(free)} free. Free some space, or lower backups_kept."
        yield Checked(text, Status.FAILED if free < disk.RESERVE else None, warning=True)


def _backups(config: Config) -> Iterator[Checked]:
    backups = BackupFolder.of(config.database, config.backup_folder)
    if not config.backup_hours:
        yield Checked("they are off. Set backup_hours to turn them on.", warning=True)
    elif absence := backups.absence():
        yield Checked(absence, Status.BAD_SETTINGS)
    elif blocked := diagnosis.unwritable(backups.folder):
        yield Checked(f"{blocked} Change its owner, or backup_folder.", Status.BAD_SETTINGS)
    elif _shut_to_owner(backups):
        cure = f"chown --reference={backups.database} {backups.folder}"
        yield Checked(f"{backups.folder} does not belong to the database's owner. Run: {cure}", warning=True)
    elif trouble := BackupTrouble(config.database).read():
        yield Checked(f"{trouble}\nThe bot tries again each hour, and when it is restarted.", warning=True)
    elif not (made := list(backups.own())):
        yield Checked(f"none yet. They go to {backups.folder} once someone has played.")
    elif backups.is_overdue(time.time(), 2 * config.backup_hours):
        cure = "If the bot is running, its log has the cause."
        yield Checked(f"the last one, {backups.path_of(made[0])}, is overdue. {cure}", warning=True)
    else:
        yield Checked(f"{len(made)} kept. The last is {backups.path_of(made[0])}")


def _off_the_machine(config: Config) -> Iterator[Checked]:
    has_chips = False
    with suppress(UnfitDatabase, OSError, StorageError):  # reported above
        has_chips = bool(schema.version(config.database))
    if not config.backup_url:
        yield Checked(
            "there is no copy. Set backup_url, so that the chips outlive this disk.", warning=has_chips
        )
        return
    from bot.host import offsite  # `health` runs every minute, and needs no obstore

    bucket = config.bucket(config.backup_url)
    try:
        found = offsite.listed(bucket)
    except BucketFailed as error:
        yield Checked(str(error), warning=True)
        return
    own = (
        found.get(offsite.folder_of(bucket, config.database))
        if has_chips
        else max(found.values(), default=None)
    )
    if not own:
        yield Checked(f"there is no copy in {bucket.url} yet. Each backup goes there.", warning=has_chips)
        return
    age = timedelta(seconds=max(0, time.time() - own[0].made))
    text = f"the newest copy in {bucket.url} is {format_timedelta(age, threshold=2, locale='en')} old."
    yield Checked(text, warning=age > timedelta(hours=2 * config.backup_hours))


def _shut_to_owner(backups: BackupFolder) -> bool:
    """Under sudo everything is writable, so look at it as the bot's own user would."""
    if not (backups.database.exists() and backups.folder.exists()):
        return False
    owner, folder = backups.database.stat().st_uid, backups.folder.stat()
    return owner not in (0, folder.st_uid) and not folder.st_mode & (stat.S_IWGRP | stat.S_IWOTH)


def _servers(config: Config) -> Iterator[Checked]:
    # A database that cannot be read has been reported above.
    with suppress(UnfitDatabase, OSError, StorageError):
        yield from (Checked(text, warning=True) for text in forget.abandoned_servers(config))


def _discord(config: Config) -> Iterator[Checked]:
    if not config.discord_token:
        yield Checked(f"DISCORD_TOKEN is not set.\n{WHERE}\n{setup.TOKEN_PLACE}", Status.BAD_SETTINGS)
        return
    import discord  # slow to import, and few commands need it

    from bot.chat import transport
    from bot.chat.channels import invite_link
    from bot.cli import application

    try:
        info, missing = application.look_up(config.discord_token)
    except discord.LoginFailure:
        yield Checked(setup.TOKEN_REJECTED, Status.BAD_SETTINGS)
        return
    except (*transport.DISCORD_FAULTS, Undelivered) as error:
        yield Checked(
            f"it cannot be reached ({transport.describe(error)}). Check the network.", Status.FAILED
        )
        return
    yield Checked(f"the token is that of {info.name}. Invite it with\n{invite_link(info.id)}")
    yield from (Checked(text, warning=True) for text in application.warnings(info))
    if missing:
        names = ", ".join(f"/{name}" for name in sorted(missing))
        yield Checked(
            f"it lacks {names}. The bot's next start registers them.", warning=config.database.exists()
        )
    else:
        yield Checked("the commands are registered.")
    # With backups, the line about the database has said it, and named the one to restore.
    if not missing and not (
        config.database.exists() or config.start_afresh or lost_database.in_backups(config)
    ):
        yield Checked(lost_database.ways_out(config, lost_database.COMMANDS_AT_DISCORD), Status.BAD_SETTINGS)
