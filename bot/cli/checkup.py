"""`check` and `health`. They change nothing, and work while the bot runs."""

import asyncio
import stat
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from rich import filesize
from rich.console import Console
from rich.text import Text

from bot.cli import forget, setup
from bot.cli.output import Status
from bot.cli.run import WHERE
from bot.config import Config
from bot.host import container, diagnosis, disk
from bot.host.backup_folder import BackupFolder
from bot.host.health import BackupTrouble, Health, health_of
from bot.store import backup_mark, copies, schema
from bot.store.connection import StorageError
from bot.store.schema import UnfitDatabase

PATIENCE_SECONDS = 30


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
    if setup.is_the_service():
        log, start = "`sudo journalctl -u blackjack-bot`", "sudo systemctl restart blackjack-bot"
    elif container.in_container():
        log, start = "`docker compose logs`", "docker compose up -d --force-recreate"
    return {
        Health.RUNNING: "is running.",
        Health.DISCONNECTED: f"has started, but is not connected to Discord. {log} says why.",
        Health.STOPPED: f"is not running. {log} says why it stopped, and `{start}` starts it.",
    }[found]


def _bot(config: Config) -> Iterator[Checked]:
    if config.database.is_file() or setup.is_the_service():  # a newcomer has had nothing to start yet
        found = health_of(config.database, time.time())
        yield Checked(f"it {_in_words(found)}", warning=found is not Health.RUNNING)


def _settings(config: Config) -> Iterator[Checked]:
    yield Checked("all are valid.")  # bad ones have stopped the command, with their cure
    if config.warning:
        yield Checked(config.warning, warning=True)


def _database(config: Config) -> Iterator[Checked]:
    path = config.database.resolve()
    if path.is_dir():
        yield Checked(f"{path} is a folder. Set database to a file in it.", Status.BAD_SETTINGS)
    elif blocked := diagnosis.unwritable_database(path):
        yield Checked(blocked, Status.BAD_SETTINGS)
    elif not (found := schema.version(path)):
        yield Checked(f"there is none at {path} yet. `blackjack-bot run` makes it.")
        if earlier := setup.earlier_copies(config):
            yield Checked(earlier, warning=True)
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
    if unsafe := container.missing_volume(config.database):
        yield Checked(unsafe, warning=True)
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
    elif blocked := diagnosis.unwritable(backups.folder):
        yield Checked(f"{blocked} Change its owner, or backup_folder.", Status.BAD_SETTINGS)
    elif _shut_to_owner(backups):
        cure = f"chown --reference={backups.database} {backups.folder}"
        yield Checked(f"{backups.folder} does not belong to the database's owner. Run: {cure}", warning=True)
    elif trouble := BackupTrouble(config.database).read():
        yield Checked(f"{trouble}\nThe bot tries again each hour, and when it is restarted.", warning=True)
    elif not (made := list(backups.own())):
        yield Checked(f"none yet. They go to {backups.folder} once someone has played.")
    elif backups.is_due(time.time(), 2 * config.backup_hours):
        cure = "If the bot is running, its log has the cause."
        yield Checked(f"the last one, {made[0][1]}, is overdue. {cure}", warning=True)
    else:
        yield Checked(f"{len(made)} kept. The last is {made[0][1]}")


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


def _discord(config: Config) -> list[Checked]:
    if not config.discord_token:
        return [Checked(f"DISCORD_TOKEN is not set.\n{WHERE}\n{setup.TOKEN_PLACE}", Status.BAD_SETTINGS)]
    return asyncio.run(_ask_discord(config.discord_token))


async def _ask_discord(token: str) -> list[Checked]:
    """Over HTTP only: a gateway session would count as a login, and take presses from a running bot."""
    import discord  # slow to import, and few commands need it

    from bot.chat import transport
    from bot.client import invite_link

    try:
        async with discord.Client(intents=discord.Intents.none()) as client:
            await asyncio.wait_for(client.login(token), PATIENCE_SECONDS)
    except discord.LoginFailure:
        return [Checked(setup.TOKEN_REJECTED, Status.BAD_SETTINGS)]
    except transport.DISCORD_FAULTS as error:
        return [
            Checked(f"it cannot be reached ({transport.describe(error)}). Check the network.", Status.FAILED)
        ]
    application = client.application
    assert application is not None
    warnings = {
        "the bot is public, so anyone may invite it. To stop that, set Install Link to None on the"
        " Installation page, then turn off Public Bot on the Bot page.": application.bot_public,
        "the invite link will not work until Requires OAuth2 Code Grant is off, on the Bot page.": (
            application.bot_require_code_grant
        ),
        "no command will arrive until Interactions Endpoint URL is cleared, under General Information.": (
            application.interactions_endpoint_url
        ),
    }
    return [
        Checked(f"the token is that of {application.name}. Invite it with\n{invite_link(application.id)}"),
        *(Checked(text, warning=True) for text, applies in warnings.items() if applies),
    ]
