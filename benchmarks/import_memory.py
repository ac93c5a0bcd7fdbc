"""Peak memory while the costliest files within the limits are imported, on the host and through Discord."""

import asyncio
import time
from contextlib import suppress

import psutil

from benchmarks import report, rig
from benchmarks.report import mib
from tests.files.largest import FIRST_USER, GOOD, REFUSED, SERVER, import_on_host
from tests.loopback.members import Member
from tests.loopback.waiting import until

HOST_LIMIT, BOT_LIMIT = 200 * 2**20, 350 * 2**20


def on_host(data, good):
    with rig.scratch() as folder:
        (folder / "balances").write_bytes(data)
        start = time.perf_counter()
        status, output, peak = import_on_host(folder / "balances")
    if status != (0 if good else 2):
        raise SystemExit(output)
    return time.perf_counter() - start, peak


async def through_discord(bot, data, good):
    """A good file is previewed and applied. It is also left previewed, so that kept previews pile up."""
    manager, file = Member(bot.discord, FIRST_USER, SERVER, manager=True), bot.discord.upload("file", data)
    async with rig.watching_memory(bot) as readings:
        preview = await manager.command("casino import", file=file)
        if good:
            preview = await manager.command("casino import", file=file)
            done = await manager.press(preview, "Import")
            if " set" not in done.text:
                raise SystemExit(done.text)
    return max(readings)


async def other_workers(bot):
    """The peaks of the coach's worker and the backup's, added up as if they fell together."""
    await bot.stop()
    bot.environment["BLACKJACK_BACKUP_HOURS"] = "24"
    await bot.spawn()
    peaks = {}

    def ended():
        for worker in (workers := bot.workers()):
            with suppress(psutil.NoSuchProcess):
                peaks[worker.pid] = max(peaks.get(worker.pid, 0), worker.memory_info().rss)
        return "Backed up" in bot.log and not workers

    await until(ended)
    return sum(peaks.values())


async def main():
    report.machine()
    rows, host_peak, bot_peak = [], 0, 0
    async with rig.casino() as bot:
        for name, make in (GOOD | REFUSED).items():
            data, good = make(), name in GOOD
            seconds, host = await asyncio.to_thread(on_host, data, good)
            served = await through_discord(bot, data, good)
            rows.append([name, "Read" if good else "Refused", f"{seconds:.1f} s", mib(host), mib(served)])
            host_peak, bot_peak = max(host_peak, host), max(bot_peak, served)
        others = await other_workers(bot)
    report.table(["File", "Result", "On the host", "Its peak", "The bot and its worker"], rows)
    print(f"\nThe coach's and the backup's workers add up to {mib(others)}: {mib(bot_peak + others)} in all.")
    if host_peak > HOST_LIMIT or bot_peak + others > BOT_LIMIT:
        raise SystemExit("That is past the limit.")


if __name__ == "__main__":
    asyncio.run(main())
