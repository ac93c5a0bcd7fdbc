"""`python -m bot` runs the bot. With arguments, it is the `blackjack-bot` command."""

import os
import sys
from pathlib import Path

import bot
from bot.cli.main import main

if __name__ == "__main__":
    # This may be a checkout that is newer than the installed package, and workers must run the same code.
    folders = (str(Path(bot.__file__).parents[1]), os.environ.get("PYTHONPATH"))
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, folders))
    sys.argv[1:] = sys.argv[1:] or ["run"]
    main()
