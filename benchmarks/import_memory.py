"""Time and peak memory while the costliest files of 25 MB are given to `/casino import`."""

import asyncio
from contextlib import suppress

import psutil

from benchmarks import report, rig
from benchmarks.report import mib
from tests.files.largest import FIRST_USER, GOOD, HOSTILE, SERVER
from tests.loopback.members import Member
from tests.loopback.waiting import until

MOST_SECONDS, MOST_MEMORY = 15, 400 * 2**20


def with_children(bot):
    """Bytes. Besides its workers, the process pool keeps a process that tidies up after them."""
    total = 0
    for process in (bot.system, *bot.system.children()):
        with suppress(psutil.NoSuchProcess):
            total += process.memory_info().rss
    return total


async def preview(bot, manager, data):
    """Its text, seconds and peak memory. It is left open, so that kept previews pile up."""
    asked = await manager.send_command("casino import", file=bot.discord.upload("file", data))
    shown, peak = asyncio.create_task(asked.shown()), 0
    while not shown.done():
        peak = max(peak, with_children(bot))
        await asyncio.sleep(0.05)
    return shown.result().text, asked.result_seconds, peak


async def main():
    report.machine()
    rows, failed = [], []
    async with rig.casino() as bot:
        manager = Member(bot.discord, FIRST_USER, SERVER, manager=True)
        await manager.command("blackjack rules")
        await until(lambda: not bot.workers())
        before = with_children(bot)
        for name, make in (GOOD | HOSTILE).items():
            text, seconds, peak = await preview(bot, manager, make())
            read = "Import these balances?" in text
            result = "Read" if read else "Too costly" if "too much memory" in text else "Refused"
            rows.append([name, result, f"{seconds:.1f} s", mib(peak)])
            if (name in GOOD and not read) or seconds > MOST_SECONDS or peak > MOST_MEMORY:
                failed.append(name)
        after = with_children(bot)
    report.table(["File", "Result", "Takes", "The bot and its worker"], rows)
    print(f"\nThe bot held {mib(before)} before, and {mib(after)} afterwards.")
    if failed:
        raise SystemExit(f"Past a limit, or with the wrong result: {', '.join(failed)}")


if __name__ == "__main__":
    asyncio.run(main())
