"""CPU, memory and crowds: the real bot, with durable commits and its coach, beside bots that do nothing."""

import asyncio
from pathlib import Path
from statistics import median

from benchmarks import report, rig
from benchmarks.report import mib, ms
from tests.loopback.members import members
from tests.loopback.waiting import until

FLOOR = Path(__file__).with_name("floor.py")
NAMES = ("This bot", "Plain floor", "Alike floor")
PASSES = 5


async def cpu(bots, players, turns):
    """The bots take turns, and each ratio is the median over passes, so that drift cancels out."""
    passes = [
        [(await rig.load(bot, members(bot.discord, players), turns)).cpu_each for bot in bots]
        for _ in range(PASSES)
    ]
    own, *floors = zip(*passes, strict=True)
    ratios = ([ours / theirs for ours, theirs in zip(own, floor, strict=True)] for floor in floors)
    return [
        f"CPU an interaction, {players} playing",
        *(ms(median(each)) for each in (own, *floors)),
        *(f"{median(each):.2f}x ({min(each):.2f} to {max(each):.2f})" for each in ratios),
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
    ratios = (f"{peaks[0] / floor:.2f}x" for floor in peaks[1:])
    return [f"Peak memory, {players:,} playing", *map(mib, peaks), *ratios], rows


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
    async with (
        rig.casino() as ours,
        rig.running(program=(FLOOR, "plain")) as plain,
        rig.running(program=(FLOOR, "alike")) as alike,
    ):
        bots = (ours, plain, alike)
        for floor in (plain, alike):
            await rig.load(floor, members(floor.discord, 20), 20)
        costs, crowds = [await cpu(bots, 1, 800), await cpu(bots, 50, 40)], []
        for players in (1000, 2000):
            memory, rows = await rush(bots, players)
            costs.append(memory)
            crowds += rows
        report.table(["", *NAMES, "Against plain", "Against alike"], costs)
        counts = ["At once", "Interactions", "Past 3 s", "Acknowledged first", "A second"]
        report.table(["", *counts, "Slowest answer", "Slowest result"], crowds)
        report.table(["This bot and a worker", "Peak memory"], await with_workers(ours))


if __name__ == "__main__":
    asyncio.run(main())
