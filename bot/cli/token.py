"""Asking a first-time host for the bot's token."""

import getpass
import re
from pathlib import Path

from bot.config import ENV_FILE, TOKEN_VARIABLE, read_text, read_token
from bot.host.ownership import make_file

WHERE = """\
To get one, open https://discord.com/developers/applications, make a New Application,
go to Bot and press Reset Token."""


def ask_for_token() -> str:
    """The token as pasted, now saved; or nothing for a bare Enter."""
    print(f"The bot needs a Discord token.\n{WHERE}\n")
    while True:
        try:
            token = read_token(getpass.getpass("Paste it here (it stays hidden), or just press Enter: "))
            break
        except ValueError as expected:
            print(f"That does not look right. Paste {expected}.")
    if token:
        _save(token, ENV_FILE)
        print(f"Saved to {ENV_FILE.absolute()}, which only its owner can read.")
    return token


def _save(token: str, path: Path) -> None:
    old = read_text(path).splitlines() if path.exists() else []
    kept = [line for line in old if not re.match(rf"\s*(export\s+)?{TOKEN_VARIABLE}\s*=", line)]
    make_file(path)
    path.chmod(0o600)
    path.write_text("\n".join([*kept, f"{TOKEN_VARIABLE}={token}", ""]), encoding="utf-8")
