"""Screenshots of the real bot's screens at phone width, in simcord's imitation of Discord.

pip install 'simcord[screenshot]'    # and Chromium, on the PATH
python -m docs.pictures.shoot [--language de] FOLDER [SCREEN...]
"""

import argparse
import asyncio
import shutil
import tempfile
from dataclasses import replace
from datetime import UTC, datetime
from functools import partialmethod
from pathlib import Path
from random import Random

from playwright.async_api import BrowserType

from docs.pictures.scenes import SCENES, TABLE
from tests.support.club import stacked_house
from tests.support.server import simulated

PHONE = (390, 1100)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
DRAWN = {
    "economy": "economy-drawn.png",
    "chart": "chart-drawn.png",
    "chart-marked": "chart-marked-drawn.png",
    "stats": "luck.png",
}


async def shoot(server, viewer, target, path):
    now = datetime.fromtimestamp(server.clock.now, UTC)
    async with server.env.preview(server.channel, viewers=[viewer], presentation_time=now) as page:
        await page.screenshot(path, target=target, viewport=PHONE, allow_incomplete=True)


async def main(folder, wanted, locale):
    folder.mkdir(parents=True, exist_ok=True)
    BrowserType.launch = partialmethod(
        BrowserType.launch, executable_path=shutil.which("chromium"), args=QUIET
    )
    for seed, scenes in enumerate(SCENES):
        house = replace(stacked_house(values={TABLE.variant: TABLE}), entropy=Random(seed).randbytes)
        with tempfile.TemporaryDirectory() as scratch:
            async with simulated(house, Path(scratch) / "casino.db") as server:
                server.locales.default_factory = lambda: locale
                with server.learn_labels():
                    await shoot_all(server, scenes, folder, wanted)


async def shoot_all(server, scenes, folder, wanted):
    async for name, viewer, target in scenes(server):
        if wanted and name not in wanted:
            continue
        await shoot(server, viewer, target, folder / f"{name}.png")
        if name in DRAWN:
            (folder / DRAWN[name]).write_bytes(await server.file(target))


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--language", default="en-US")
    parser.add_argument("folder", type=Path)
    parser.add_argument("screens", nargs="*")
    given = parser.parse_args()
    asyncio.run(main(given.folder, given.screens, given.language))
