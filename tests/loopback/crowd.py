"""Load: members who play solo hands, each acting again as soon as they see a result."""

import asyncio
from contextlib import asynccontextmanager, suppress
from random import Random

from tests.loopback.members import COSTLY
from tests.loopback.waiting import PATIENCE


async def play(players, turns, watch=lambda interaction: None):
    """Everyone starts at once and has `turns` interactions. `watch` is given each as it is sent."""
    async with asyncio.TaskGroup() as group:
        for player in players:
            group.create_task(_play(player, turns, watch))


@asynccontextmanager
async def playing(players, turns=2000):
    """Play in the background. Gives the list of interactions, which grows until the block ends."""
    sent = []
    task = asyncio.create_task(play(players, turns, sent.append))
    try:
        yield sent
    finally:
        task.cancel()
        with suppress(asyncio.CancelledError):
            await task


async def _play(player, turns, watch):
    random, message, label = Random(player.user), None, None
    for _ in range(turns):
        offered = set(message.buttons if message else ())
        # At this pace the bot would rightly take a stake that follows another press for a double tap.
        label = _choose(offered - COSTLY if label else offered, random)
        if label:
            sent = await player.send_press(message, label)
        else:
            sent = await player.send_command("blackjack bet", amount="2")
        watch(sent)
        async with asyncio.timeout(PATIENCE):
            await sent.ended.wait()
        message = sent.result


def _choose(buttons, random):
    """The button to press, or None to type the command, which starts each round."""
    if "Stand" in buttons:
        wanted = random.choices(("Stand", "Hit", "Double", "Split"), (10, 8, 1, 1))[0]
        return wanted if wanted in buttons else "Stand"
    return "Decline" if "Decline" in buttons else None
