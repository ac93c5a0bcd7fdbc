"""The `blackjack-bot` command, where the parts are put together."""

import sys

# Here, since every command's first imports need the file locks and signals of Unix.
if sys.platform == "win32":
    print(
        "blackjack-bot does not run on Windows itself. Run it in WSL or with Docker Desktop;"
        " docs/other-hosts.md has the steps for both.",
        file=sys.stderr,
    )
    raise SystemExit(78)
