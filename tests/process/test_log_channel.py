"""The moderators' log in the real process, when Discord lets it down."""

import json
from contextlib import closing

import pytest

from bot.store import meta, schema
from tests.loopback import wire
from tests.loopback.faults import Drop, Error
from tests.loopback.waiting import until
from tests.process.steps import balance

QUICK = (
    ("bot.chat.painter:PAUSE_AFTER_FAULT", (0.05, 1)),
    ("bot.chat.painter:PAUSE_AFTER_REFUSAL", (60, 60)),
)


@pytest.fixture
async def logging_bot(casino):
    casino.database.parent.mkdir(exist_ok=True)
    with closing(schema.open_current(casino.database)) as db:
        meta.save_server_settings(db, wire.SERVER, json.dumps({"log_channel": 41}))
    casino.shorten(*QUICK)
    await casino.start()
    return casino


def changes(discord):
    return [post["components"][0]["components"][0]["content"].splitlines()[1] for post in discord.rest.posts]


async def test_a_post_whose_reply_is_lost_appears_once(logging_bot, discord, manager):
    lost = discord.refuse("post", Drop.REPLY)
    for chips in (7, 8):
        await manager.command("casino settings", daily_chips=chips)
    await until(lambda: len(discord.rest.posts) >= 2)
    assert lost.met and changes(discord) == ["Daily chips: 500 → **7**", "Daily chips: 7 → **8**"]


async def test_a_refused_post_blocks_nothing_and_outlasts_kill_9(logging_bot, discord, manager, ann):
    refusing = discord.refuse("post", Error.MISSING_ACCESS, times=100)
    await manager.command("casino settings", starting_chips=700)
    await until(lambda: refusing.met)
    await ann.command("chips balance")
    assert balance(logging_bot, ann) == 700
    await logging_bot.kill()
    assert refusing.met == 1
    refusing.release()
    await logging_bot.start()
    await until(lambda: discord.rest.posts)
    assert changes(discord) == ["Starting chips: 1,000 → **700**"]
