"""`run`"""

import sys
from dataclasses import replace

from bot.cli import setup
from bot.cli.exits import Status, stop
from bot.cli.logs import start_logging
from bot.cli.play import play
from bot.cli.token import WHERE, ask_for_token


def run() -> None:
    """Run the bot."""
    config = setup.settings()
    if not config.discord_token:
        if not sys.stdin.isatty():
            stop(Status.BAD_SETTINGS, f"DISCORD_TOKEN is not set, in the environment or in .env.\n{WHERE}")
        if not (token := _ask()):
            return
        config = replace(config, discord_token=token)

    from bot.cli.service import serve  # discord.py is slow to import, and few commands need it

    start_logging(config.discord_token)
    with setup.claimed(config.database):
        serve(config)


def _ask() -> str:
    try:
        if token := ask_for_token():
            return token
        wants_game = input("Play in this terminal instead? [Y/n] ").strip().lower() in ("", "y", "yes")
    except (EOFError, KeyboardInterrupt):
        print()
        return ""
    except OSError as error:
        stop(Status.BAD_SETTINGS, f"The token could not be saved to .env: {error.strerror}.")
    if wants_game:
        play()
    return ""
