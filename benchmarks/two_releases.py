"""CPU for an interaction, beside an earlier release: `python -m benchmarks.two_releases ITS_CHECKOUT`."""

import asyncio
import sys
from pathlib import Path
from statistics import fmean

from benchmarks import report, rig
from benchmarks.report import ms
from tests.loopback.members import members

STARTS, PASSES = 4, 50
"""A process is a little faster or slower for its whole life, so both are started several times."""
LOADS = {1: 80, 50: 6}
"""How many play, and how many turns each has in a pass."""


async def take_turns(bots, players):
    """Short passes in alternating order, since a shared machine's speed drifts within seconds."""
    costs = {bot: [] for bot in bots}
    for number in range(PASSES):
        for bot in bots if number % 2 else reversed(bots):
            costs[bot].append((await rig.load(bot, members(bot.discord, players), LOADS[players])).cpu_each)
    return [fmean(each) for each in costs.values()]


async def main(checkout):
    report.machine()
    found = {players: [] for players in LOADS}
    for _ in range(STARTS):
        async with rig.casino() as ours, rig.casino(PYTHONPATH=str(checkout.absolute())) as theirs:
            for players, pairs in found.items():
                pairs.append(await take_turns((ours, theirs), players))
    rows = []
    for players, pairs in found.items():
        now, then = map(fmean, zip(*pairs, strict=True))
        starts = ", ".join(f"{ours / theirs:.2f}" for ours, theirs in pairs)
        rows.append([players, ms(now), ms(then), f"{now / then:.3f}x", starts])
    report.table(["Playing", "This release", "The other", "Ratio", "In each start"], rows)


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1])))
