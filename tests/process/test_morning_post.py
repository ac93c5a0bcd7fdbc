"""The morning post in the real process, when Discord or the host lets it down."""

from contextlib import closing

import pytest

from bot.casino.players import mornings
from bot.casino.transaction import House, writing
from bot.store import schema
from tests.loopback import stored, wire
from tests.loopback.faults import Drop
from tests.loopback.waiting import until


@pytest.fixture
def owing(casino):
    """A bot that was stopped before it could make its post."""
    with closing(schema.open_current(casino.database)) as db, writing(House(), db) as tx:
        mornings.move_to(tx, wire.SERVER, wire.CHANNEL, "en")
    casino.shorten(("bot.chat.painter:PAUSE_AFTER_FAULT", (0.05, 1)))
    return casino


async def settled(bot):
    await until(lambda: stored.query(bot.database, "SELECT 1 FROM calendars WHERE owed IS NULL"))


async def test_a_post_whose_reply_is_lost_appears_once(owing, discord):
    lost = discord.refuse("post", Drop.REPLY)
    await owing.start()
    await settled(owing)
    assert (lost.met, len(discord.rest.posts)) == (1, 1)


async def test_a_post_that_a_kill_interrupts_appears_once(owing, discord):
    held = discord.hold("post")
    await owing.start()
    await until(lambda: held.met)
    await owing.kill()
    held.release()
    await until(lambda: discord.rest.posts)
    await owing.start()
    await settled(owing)
    assert len(discord.rest.posts) == 1
