"""The real bot on this disk, and on one whose every sync takes 5 ms longer. Needs a C compiler."""

import asyncio

from benchmarks import report, rig
from benchmarks.report import ms
from tests.loopback import disk
from tests.loopback.members import members

LOADS = ((1, 500), (50, 100), (500, 10), (1000, 10))
"""Players, and turns for each."""


async def main():
    report.machine()
    rows = []
    with rig.scratch() as folder:
        slowed = disk.slow_sync(folder) | {"SYNC_MICROSECONDS": "5000"}
        async with rig.casino() as usual, rig.casino(**slowed) as slow:
            for players, turns in LOADS:
                for name, bot in (("as it is", usual), ("+5 ms", slow)):
                    tally = await rig.load(bot, members(bot.discord, players), turns)
                    times = ms(tally.typical), ms(tally.results[-1])
                    rows.append(
                        [f"{players:,}", name, f"{tally.rate:,.0f}", *times, tally.late, tally.acknowledged]
                    )
    heads = [
        "At once",
        "Sync",
        "A second",
        "Median result",
        "Slowest result",
        "Past 3 s",
        "Acknowledged first",
    ]
    report.table(heads, rows)


if __name__ == "__main__":
    asyncio.run(main())
