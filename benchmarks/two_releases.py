"""CPU for an interaction, beside an earlier release: `python -m benchmarks.two_releases ITS_CHECKOUT`."""

import asyncio
import sys
from pathlib import Path
from statistics import quantiles

from benchmarks import report, rig
from benchmarks.report import ms
from tests.loopback.members import members

PASSES = 40


async def compare(ours, theirs, players, turns):
    """Many short passes, in alternating order, since a shared machine's speed drifts within seconds."""
    costs = {ours: [], theirs: []}
    for number in range(PASSES):
        for bot in (ours, theirs) if number % 2 else (theirs, ours):
            costs[bot].append((await rig.load(bot, members(bot.discord, players), turns)).cpu_each)
    low, _, high = quantiles(now / then for now, then in zip(*costs.values(), strict=True))
    now, then = (sum(each) / PASSES for each in costs.values())
    return [players, ms(now), ms(then), f"{now / then:.2f}x", f"{low:.2f} to {high:.2f}"]


async def main(checkout):
    report.machine()
    async with rig.casino() as ours, rig.casino(PYTHONPATH=str(checkout.absolute())) as theirs:
        rows = [await compare(ours, theirs, 50, 12), await compare(ours, theirs, 1, 200)]
    report.table(["Playing", "This release", "The other", "Ratio", "Middle half of the passes"], rows)


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1])))
