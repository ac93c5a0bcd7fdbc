"""`gated_worker.py SCRIPT [ARGUMENT...]` prints each heavy job, and holds it while a file `gate` exists."""

import asyncio
import os
import runpy
import sys

from bot.worker.parent import Worker

ask = Worker._ask


async def gated(self, name, request):
    if "coach" not in name:
        print(f"Job: {name}", flush=True)
        while os.access("gate", os.F_OK):
            await asyncio.sleep(0.01)
    return await ask(self, name, request)


if __name__ == "__main__":
    Worker._ask = gated
    del sys.argv[0]
    runpy.run_path(sys.argv[0], run_name="__main__")
