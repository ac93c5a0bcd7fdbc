"""Undo what a release that never connected did to the database.

upgrade.sh runs it: put_back.py BACKUP DATABASE
"""

import sys
import time
from pathlib import Path

from bot.cli import setup
from bot.host.restore import put_back

if __name__ == "__main__":
    backup, database = map(Path, sys.argv[1:])
    with setup.database_faults(database):
        kept = put_back(backup, database, time.time())
    print("The database is as it was before the upgrade.")
    if kept:
        print(f"What the new release made of it is kept as {kept}")
