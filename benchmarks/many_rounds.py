"""A press, the file's size, `audit` and `export`, with no rounds stored, 100,000 and a million."""

import asyncio
import os
import re
import subprocess
import sys
import time
from contextlib import AsyncExitStack
from random import Random
from statistics import median

from benchmarks import report, rig, stock
from benchmarks.report import mib, ms
from tests.loopback import stored
from tests.loopback.members import Member
from tests.loopback.process import ENTRY_POINT

SIZES = (0, 100_000, 1_000_000)
PASSES = 5

# The kernel's figure for a child's peak starts from its parent's size, so the child reads its own.
WITH_PEAK = """
import atexit, runpy, sys
atexit.register(lambda: sys.stderr.write(open("/proc/self/status").read()))
del sys.argv[0]
runpy.run_path(sys.argv[0], run_name="__main__")
"""


async def presses(databases):
    """The bots take turns, with the same regulars, whose pages the bot has not read before."""
    alone, together, random = [], [], Random(2)
    async with AsyncExitStack() as stack:
        bots = [await stack.enter_async_context(rig.casino(database)) for database in databases]
        for _ in range(PASSES):
            for tallies, count, turns in ((alone, 1, 500), (together, 100, 20)):
                seats = [stock.regular(number) for number in random.sample(range(stock.REGULARS), count)]
                crowds = ([Member(bot.discord, user, server) for server, user in seats] for bot in bots)
                tallies.append(
                    [await rig.load(bot, each, turns) for bot, each in zip(bots, crowds, strict=True)]
                )

    def row(name, passes, figure):
        return [name, *(ms(median(map(figure, column))) for column in zip(*passes, strict=True))]

    return [
        row("Press to result, 1 playing", alone, lambda tally: tally.typical),
        row("Press to result, 100 playing", together, lambda tally: tally.typical),
        row("CPU an interaction, 100 playing", together, lambda tally: tally.cpu_each),
    ]


def command(database, *arguments):
    start = time.perf_counter()
    with rig.scratch() as folder:
        done = subprocess.run(
            [sys.executable, "-c", WITH_PEAK, ENTRY_POINT, *arguments],
            env={"BLACKJACK_DATABASE": os.fspath(database)},
            cwd=folder,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            check=True,
        )
    peak = int(re.search(rb"VmHWM:\s*(\d+) kB", done.stderr)[1]) * 1024
    return f"{time.perf_counter() - start:.1f} s, {mib(peak)}"


def main():
    databases = [stock.rounds(count) for count in SIZES]
    report.machine()
    rows = asyncio.run(presses(databases))
    sizes = [database.stat().st_size for database in databases]
    rows.append(["File", *map(mib, sizes)])
    ledgers = (stored.query(database, "SELECT count(*) FROM ledger")[0][0] for database in databases)
    rows.append(["Ledger rows", *(f"{count:,}" for count in ledgers)])
    growth = ((sizes[at] - sizes[at - 1]) / (SIZES[at] - SIZES[at - 1]) for at in range(1, len(SIZES)))
    rows.append(["Bytes for each round added", "", *(f"{each:.0f}" for each in growth)])
    for arguments in (["audit"], ["export", "rounds"], ["export", "balances"]):
        rows.append([f"`{' '.join(arguments)}`", *(command(database, *arguments) for database in databases)])
    report.table(["Rounds stored", *(f"{count:,}" for count in SIZES)], rows)


if __name__ == "__main__":
    main()
