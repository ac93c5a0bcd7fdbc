"""Waiting for a condition, so that a slow machine only makes a test slower."""

import asyncio

PATIENCE = 60
"""Seconds after which something is taken never to happen."""


async def until(condition):
    """Returns the condition's first true value."""
    async with asyncio.timeout(PATIENCE):
        while not (found := condition()):
            await asyncio.sleep(0.01)
    return found
