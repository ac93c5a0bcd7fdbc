"""How the bot is installed here, which decides what a host must type."""

import os
import shlex
import sys
from pathlib import Path

from bot.host import mounts

SERVICE_CONFIG = Path("/etc/blackjack-bot/config.toml")
SERVICE_DATA = Path("/var/lib/blackjack-bot")
SERVICE_RELEASE = Path("/opt/blackjack-bot/current")


def is_the_service() -> bool:
    """Whether this command was given the service's settings, as `sudo blackjack-bot` is."""
    return os.environ.get("BLACKJACK_CONFIG") == str(SERVICE_CONFIG)


def is_beside_the_service(database: Path) -> bool:
    return (
        SERVICE_RELEASE.exists()
        and not is_the_service()
        and not database.resolve().is_relative_to(SERVICE_DATA)
    )


def is_docker() -> bool:
    return mounts.in_our_image() and not mounts.on_railway()


def program() -> str:
    """What runs a command here while the bot is stopped. After `make run`, it is not on the PATH."""
    if is_the_service():
        return "sudo blackjack-bot"
    if is_docker():
        return "docker compose run --rm bot"
    script = Path(sys.executable).with_name("blackjack-bot")
    return shlex.join([str(script)] if script.exists() else [sys.executable, "-m", "bot"])
