"""What the bot does unasked."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import NoReturn

from bot.casino import agenda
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


async def do_due_work(runner: Runner) -> None:
    """Each piece is a use case of its own, so a fault in one holds up no other."""
    due = await runner.read(agenda.due)
    for outcome in await asyncio.gather(
        *(runner.run(agenda.do, timer, long=timer.work in agenda.LONG_WORK) for timer in due),
        return_exceptions=True,
    ):
        if outcome is not None:
            raise outcome
