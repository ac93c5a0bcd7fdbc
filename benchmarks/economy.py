"""`/casino economy` through the real bot, on a million ledger rows, while 50 people play. It has 3 s."""

import asyncio

from benchmarks import report, rig, stock
from benchmarks.big_import import during
from benchmarks.report import ms
from tests.loopback.members import Member

ROWS, TRIES = 1_000_000, 3


def checked(seen):
    if f"**{stock.REGULARS:,}** members played" not in seen.text:
        raise SystemExit(seen.text)


async def main():
    with rig.scratch() as folder:
        database = stock.busy_month(folder / "month.db", ROWS)
        report.machine()
        async with rig.casino(database) as bot:
            manager = Member(bot.discord, stock.HEAVY_USER, stock.BIG_SERVER, manager=True)
            for _ in range(TRIES):
                asked = await manager.send_command("casino economy")
                checked(await asked.shown())
                print(f"With nobody playing: {ms(asked.result_seconds)}")
            seen, row = await during(bot, "50 playing", lambda: manager.send_command("casino economy"))
            checked(seen)
    counts = ["Presses", "Past 3 s", "Acknowledged first"]
    report.table(["", "Takes", *counts, "Slowest answer", "Slowest result", "Peak memory"], [row])


if __name__ == "__main__":
    asyncio.run(main())
