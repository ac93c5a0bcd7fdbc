"""Upgrading a database of a million rounds from schema 1. Give it one that the first release has filled:

python -m benchmarks.migration FILE
"""

import logging
import sys
import time
from pathlib import Path

from benchmarks import report, rig, stock
from benchmarks.report import mib
from bot.store import schema


def main():
    report.machine()
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    with rig.scratch() as folder:
        stock.copy(sys.argv[1], path := Path(folder, "casino.db"))
        found, size, started = schema.version(path), path.stat().st_size, time.perf_counter()
        db = schema.open_current(path)
        seconds, log = time.perf_counter() - started, Path(f"{path}-wal").stat().st_size
        (rounds,) = db.execute("SELECT count(*) FROM rounds").fetchone()
        db.close()
    row = [str(found), f"{rounds:,}", mib(size), f"{seconds:.1f} s", mib(log)]
    report.table(["From schema", "Rounds", "File", "Copy and migration", "Write-ahead log"], [row])


if __name__ == "__main__":
    main()
