"""`gated_worker.py SCRIPT [ARGUMENT...]` prints each heavy job, and holds it while a file `gate` exists."""

import asyncio
import os
import runpy
import sys

from bot.worker.parent import Worker

run = Worker._run


async def gated(self, name, *rest):
    if "coach" not in name:
        print(f"Job: {name}", flush=True)
        while os.access("gate", os.F_OK):
            await asyncio.sleep(0.01)
    return await run(self, name, *rest)


if __name__ == "__main__":
    Worker._run = gated
    del sys.argv[0]
    runpy.run_path(sys.argv[0], run_name="__main__")
