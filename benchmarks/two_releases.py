"""CPU for an interaction, beside an earlier release: `python -m benchmarks.two_releases ITS_CHECKOUT`."""

import asyncio
import sys
from operator import sub
from pathlib import Path
from statistics import fmean, stdev

from benchmarks import report, rig
from benchmarks.report import ms
from tests.loopback.members import members

PASSES = 200


async def compare(ours, theirs, players, turns):
    """Many short passes, in alternating order, since a shared machine's speed drifts within seconds."""
    costs = {ours: [], theirs: []}
    for number in range(PASSES):
        for bot in (ours, theirs) if number % 2 else (theirs, ours):
            costs[bot].append((await rig.load(bot, members(bot.discord, players), turns)).cpu_each)
    now, then = map(fmean, costs.values())
    margin = 1.96 * stdev(map(sub, *costs.values())) / PASSES**0.5 / then
    return [players, ms(now), ms(then), f"{now / then:.3f}x", f"±{margin:.3f}"]


async def main(checkout):
    report.machine()
    async with rig.casino() as ours, rig.casino(PYTHONPATH=str(checkout.absolute())) as theirs:
        rows = [await compare(ours, theirs, 50, 6), await compare(ours, theirs, 1, 80)]
    report.table(["Playing", "This release", "The other", "Ratio", "95% interval"], rows)


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1])))
