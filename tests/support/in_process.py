"""A command run in the test's own process, which spares it the second that a new one takes to start."""

import os
from contextlib import chdir
from subprocess import CompletedProcess

from typer.testing import CliRunner

from bot.cli.main import app


def command(folder, *words, typed="", **variables):
    """Like `shell.command`, for whatever does not depend on the real streams or on a fresh interpreter."""
    cleared = {name: None for name in os.environ if name.startswith(("BLACKJACK_", "DISCORD_"))}
    with chdir(folder):
        done = CliRunner().invoke(
            app, list(map(str, words)), typed, cleared | variables, catch_exceptions=False
        )
    return CompletedProcess(words, done.exit_code, done.stdout, done.stderr)
