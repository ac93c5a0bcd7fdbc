"""CPU, memory and crowds: the real bot, with durable commits and its coach, beside an idle bot."""

import asyncio
from pathlib import Path
from statistics import median

from benchmarks import report, rig
from benchmarks.report import mib, ms
from tests.loopback.members import members
from tests.loopback.waiting import until

FLOOR = Path(__file__).with_name("floor.py")
NAMES = ("This bot", "The idle bot")
PASSES = 5


async def cpu(bots, players, turns):
    """The bots take turns, and each ratio is the median over passes, so that drift cancels out."""
    passes = [
        [(await rig.load(bot, members(bot.discord, players), turns)).cpu_each for bot in bots]
        for _ in range(PASSES)
    ]
    ratios = [ours / theirs for ours, theirs in passes]
    return [
        f"CPU an interaction, {players} playing",
        *(ms(median(each)) for each in zip(*passes, strict=True)),
        f"{median(ratios):.2f}x ({min(ratios):.2f} to {max(ratios):.2f})",
    ]


async def rush(bots, players):
    """Newcomers who all bet in the same instant, and play on. Returns a row on memory, and rows on time."""
    peaks, rows = [], []
    for name, bot in zip(NAMES, bots, strict=True):
        async with rig.watching_memory(bot) as readings:
            tally = await rig.load(bot, members(bot.discord, players, first=players * 10), 10)
        peaks.append(max(readings))
        counts = (
            f"{each:,.0f}" for each in (players, tally.count, tally.late, tally.acknowledged, tally.rate)
        )
        rows.append([name, *counts, ms(tally.firsts[-1]), ms(tally.results[-1])])
    return [f"Peak memory, {players:,} playing", *map(mib, peaks), f"{peaks[0] / peaks[1]:.2f}x"], rows


async def with_workers(bot):
    """Workers live for a second or so, and are not wanted for plain play."""
    (player,) = members(bot.discord, 1)
    async with rig.watching_memory(bot) as drawing:
        await player.command("blackjack stats")
    await bot.stop()
    await bot.spawn()
    async with rig.watching_memory(bot) as starting:
        await until(bot.workers)
        await until(lambda: not bot.workers())
    return [
        ["Starting, while the coach solves", mib(max(starting))],
        ["Drawing a picture, after the crowds", mib(max(drawing))],
    ]


async def main():
    report.machine()
    async with rig.casino() as ours, rig.running(program=(FLOOR,)) as idle:
        bots = (ours, idle)
        idle.discord.rest.user_agent = ""  # discord.py leaves Discord's own off its answers
        await rig.load(idle, members(idle.discord, 20), 20)
        costs, crowds = [await cpu(bots, 1, 800), await cpu(bots, 50, 40)], []
        for players in (500, 1000):
            memory, rows = await rush(bots, players)
            costs.append(memory)
            crowds += rows
        report.table(["", *NAMES, "Ratio"], costs)
        counts = ["At once", "Interactions", "Past 3 s", "Acknowledged first", "A second"]
        report.table(["", *counts, "Slowest answer", "Slowest result"], crowds)
        report.table(["This bot and a worker", "Peak memory"], await with_workers(ours))


if __name__ == "__main__":
    asyncio.run(main())
