"""`run`, which asks a first-time host for the bot's token."""

import os
import re
import sys
from dataclasses import replace
from pathlib import Path

from rich.prompt import Confirm, Prompt

from bot.cli import setup
from bot.cli.output import Status, start_logging, stop
from bot.config import env_file_of
from bot.config.kinds import read_token
from bot.config.sources import TOKEN_VARIABLE, read_text
from bot.host.safe_files import make_file


def run() -> None:
    """Run the bot."""
    config = setup.settings()
    if not config.discord_token:
        if not sys.stdin.isatty():
            places = f"in the environment or in {env_file_of(os.environ)}"
            stop(Status.BAD_SETTINGS, f"DISCORD_TOKEN is not set, {places}.\n{WHERE}")
        if not (token := _ask()):
            return
        config = replace(config, discord_token=token)

    from bot.cli.service import serve  # discord.py is slow to import, and few commands need it

    start_logging(config.discord_token)
    with setup.claimed(config):
        serve(config)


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
    print(f"The bot needs a Discord token.\n{WHERE}\n")
    while True:
        try:
            return read_token(
                Prompt.ask("Paste it here (it stays hidden), or just press Enter", password=True)
            )
        except ValueError as expected:
            print(f"That does not look right. Paste {expected}.")


def _save(token: str, path: Path) -> None:
    old = read_text(path).splitlines() if path.exists() else []
    kept = [line for line in old if not re.match(rf"\s*(export\s+)?{TOKEN_VARIABLE}\s*=", line)]
    make_file(path)
    path.chmod(0o600)
    path.write_text("\n".join([*kept, f"{TOKEN_VARIABLE}={token}", ""]), encoding="utf-8")
