"""The installed command, run as a host would run it."""

import os
import subprocess
import sys
from pathlib import Path

PROGRAM = str(Path(sys.executable).with_name("blackjack-bot"))


def clean_environment(**variables):
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("BLACKJACK_", "DISCORD_"))}
    return inherited | variables


def command(folder, *words, typed="", **variables):
    done = subprocess.run(
        [PROGRAM, *map(str, words)],
        cwd=folder,
        input=typed,
        env=clean_environment(**variables),
        capture_output=True,
        text=True,
        timeout=120,
        check=False,
    )
    assert "Traceback" not in done.stderr
    return done
