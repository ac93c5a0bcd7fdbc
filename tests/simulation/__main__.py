"""A long run: `python -m tests.simulation --actions 1000000 --seed 1`. Its database goes in TMPDIR."""

import argparse
import asyncio
import secrets
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.simulation.habits import MIXES
from tests.simulation.run import simulate


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.simulation", description=__doc__)
    parser.add_argument("--actions", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**9))
    parser.add_argument("--mix", choices=MIXES, default="everything")
    options = parser.parse_args()
    print(f"Seed {options.seed}", flush=True)
    started = time.monotonic()
    with TemporaryDirectory() as folder:
        tally = asyncio.run(simulate(Path(folder, "casino.db"), options.seed, options.actions, options.mix))
    for kind, times in sorted(tally.items()):
        print(f"{times:>10,}  {kind}")
    print(f"The books agree, after {time.monotonic() - started:.0f} s ({time.process_time():.0f} s of CPU).")


if __name__ == "__main__":
    main()
