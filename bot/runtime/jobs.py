"""What the bot does unasked."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import NoReturn

from bot.casino.contests import stages
from bot.casino.play import clocks
from bot.runtime import faults
from bot.runtime.runner import Runner

TICK_SECONDS = 0.5


async def every(seconds: float, doing: str, job: Callable[[], Awaitable[object]]) -> NoReturn:
    """Run a job for good. A fault that lasts is logged once, not at every try."""
    last_fault = None
    while True:
        try:
            await job()
            last_fault = None
        except Exception as error:  # noqa: BLE001 - a background job's boundary
            if repr(error) != last_fault:
                faults.report(doing, error)
            last_fault = repr(error)
        await asyncio.sleep(seconds)


async def expire_due(runner: Runner) -> None:
    """Each round and tournament is a use case of its own, so a fault in one holds up no other."""
    rounds, tournaments = await runner.read(lambda tx: (clocks.due(tx), stages.due(tx)))
    for outcome in await asyncio.gather(
        *(runner.run(clocks.expire, each) for each in rounds),
        *(runner.run(stages.advance, each, long=True) for each in tournaments),
        return_exceptions=True,
    ):
        if outcome is not None:
            raise outcome
