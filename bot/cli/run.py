"""`run`, which asks a first-time host for the bot's token."""

import logging
import os
import re
import sys
from dataclasses import replace
from pathlib import Path

from rich.prompt import Confirm, Prompt

from bot.cli import lost_database, setup
from bot.cli.output import Status, start_logging, stop
from bot.config import env_file_of
from bot.config.kinds import read_token
from bot.config.sources import TOKEN_VARIABLE, read_text
from bot.host import mounts
from bot.host.safe_files import make_file

log = logging.getLogger(__name__)


def run() -> None:
    """Run the bot."""
    config = setup.settings()
    if not config.disk_lasts and (wiped := mounts.wiped(config.database)):
        stop(Status.BAD_SETTINGS, wiped)
    if not config.discord_token:
        if not sys.stdin.isatty():
            places = f"in the environment or in {env_file_of(os.environ)}"
            stop(Status.BAD_SETTINGS, f"DISCORD_TOKEN is not set, {places}.\n{WHERE}")
        if not (token := _ask()):
            return
        config = replace(config, discord_token=token)

    from bot.cli import application, service  # discord.py is slow to import, and few commands need it

    start_logging(config.discord_token)
    for warning in setup.warnings(config):
        log.warning("Settings: %s", warning)
    if setup.is_first_start(config):
        setup.refuse_if_backups_remain(config)
        with application.discord_faults():
            if application.look_up(config.discord_token).has_our_commands:
                stop(Status.BAD_SETTINGS, lost_database.ways_out(config, lost_database.COMMANDS_AT_DISCORD))
    with setup.claimed(config):
        service.serve(config)


def _ask() -> str:
    try:
        if token := ask_for_token():
            return token
        wants_game = Confirm.ask("Play in this terminal instead?", default=True)
    except (EOFError, KeyboardInterrupt):
        print()
        return ""
    except OSError as error:
        env_file = env_file_of(os.environ)
        stop(Status.BAD_SETTINGS, f"The token could not be saved to {env_file}: {error.strerror}.")
    if wants_game:
        from bot.cli.play import play  # kept out of the running bot

        play()
    return ""


WHERE = """\
To get one, open https://discord.com/developers/applications, make a New Application,
go to Bot and press Reset Token."""


def ask_for_token() -> str:
    """The token as pasted, now saved; or nothing for a bare Enter."""
    env_file = env_file_of(os.environ)
    if not (token := prompt_for_token()):
        return ""
    if env_file.exists() and not env_file.is_file():  # such as /dev/null, which means to read none
        print(f"{env_file} is not a file, so the token is not saved. {setup.TOKEN_PLACE}")
    else:
        _save(token, env_file)
        print(f"Saved to {env_file.absolute()}, which only its owner can read.")
    return token


def prompt_for_token() -> str:
    """One that Discord has accepted, since a wrong one would be saved and never asked for again."""
    print(f"The bot needs a Discord token.\n{WHERE}\n")
    while True:
        try:
            token = read_token(
                Prompt.ask("Paste it here (it stays hidden), or just press Enter", password=True)
            )
        except ValueError as expected:
            print(f"That does not look right. Paste {expected}.")
            continue
        if not token:
            return ""
        from bot.cli import application

        if application.is_accepted(token):
            return token
        print("Discord rejected that. Press Reset Token on the Bot page, and paste the new token.")


def _save(token: str, path: Path) -> None:
    old = read_text(path).splitlines() if path.exists() else []
    kept = [line for line in old if not re.match(rf"\s*(export\s+)?{TOKEN_VARIABLE}\s*=", line)]
    make_file(path)
    path.chmod(0o600)
    path.write_text("\n".join([*kept, f"{TOKEN_VARIABLE}={token}", ""]), encoding="utf-8")
