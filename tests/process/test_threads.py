"""Threads, lost permissions and deleted posts, in the real process."""

import asyncio
import json
from contextlib import closing

import pytest

from bot.store import meta, schema
from tests.loopback import stored, wire
from tests.loopback.faults import Drop, Error
from tests.loopback.night import next_stage, play_heats, posted
from tests.loopback.waiting import until
from tests.process.steps import balance, lobby_of_two, state

FOR_GOOD = 10_000


@pytest.fixture
async def bot(casino):
    with closing(schema.open_current(casino.database)) as db:
        meta.save_server_settings(db, wire.SERVER, json.dumps({"log_channel": 41}))
    casino.shorten(
        ("bot.casino.play.clocks:REFUSED_SECONDS", 1),
        ("bot.chat.painter:GAP_SECONDS", 0.02),
        ("bot.chat.painter:PAUSE_AFTER_FAULT", (0.05, 0.2)),
        ("bot.chat.painter:PAUSE_AFTER_REFUSAL", (0.1, 0.2)),
        ("bot.casino.kinds:LOBBY_SECONDS", 3),
    )
    await casino.start()
    return casino


def was_posted(discord, words):
    return [each for each in discord.rest.messages.values() if words in each.text]


async def start_heats(discord, manager, *players):
    await manager.command("casino tournament", hands=1)
    board = await posted(discord, "Enter")
    await asyncio.gather(*(each.press(board, "Enter") for each in players))
    await next_stage(manager)


async def test_a_tournament_works_in_a_thread_or_is_refused_with_the_cure(bot, discord, manager, ann):
    thread = discord.rest.channel = wire.thread(wire.PRIVATE_THREAD)
    assert "Mention me here" in (await manager.command("casino tournament")).text
    thread["thread_metadata"]["locked"] = True
    assert "Unlock it" in (await manager.command("casino tournament")).text
    thread["thread_metadata"]["locked"] = False
    await discord.gateway.send("THREAD_CREATE", thread)
    await manager.command("casino tournament")
    board = await posted(discord, "Enter")
    await until(lambda: was_posted(discord, "opened a tournament"))

    thread["thread_metadata"]["archived"] = True
    await ann.press(board, "Enter")
    await until(lambda: "In so far" in discord.now(board).text)


async def test_play_that_discord_refuses_to_show_holds_no_chips_for_long(bot, discord, manager, ann, bob):
    def buy_ins_are_back():
        return balance(bot, ann) == balance(bot, bob) == 1000

    await manager.command("casino tournament", hands=1)
    await ann.press(await posted(discord, "Enter"), "Enter")
    await bob.command("chips balance")
    hidden = discord.refuse("channel-edit", Error.MISSING_ACCESS, FOR_GOOD)
    await next_stage(manager)
    await until(buy_ins_are_back)
    await until(lambda: was_posted(discord, "could no longer post"))
    await until(lambda: not stored.query(bot.database, "SELECT 1 FROM tournaments WHERE NOT announced"))
    hidden.release()

    discord.rest.messages.clear()
    await start_heats(discord, manager, ann, bob)
    board = await posted(discord, "Play")
    await asyncio.gather(*(play_heats(each, board) for each in (ann, bob)))
    muted = discord.refuse("post", Error.MISSING_ACCESS, FOR_GOOD)
    await next_stage(manager)
    await until(buy_ins_are_back)
    await until(lambda: was_posted(discord, "could no longer post"))
    muted.release()

    await lobby_of_two(bot, ann, bob)
    locked = discord.refuse("edit", Error.THREAD_LOCKED, FOR_GOOD)
    await until(lambda: state(bot, ann) in ("finished", "closed"))
    locked.release()


async def test_only_a_deleted_channel_clears_the_log(bot, discord, manager):
    def log_channel():
        return json.loads(stored.query(bot.database, "SELECT settings FROM servers")[0][0])["log_channel"]

    no_reply = discord.refuse("post", Drop.REPLY)
    repeat = discord.hold("post")
    await manager.command("casino settings", daily_chips=7)
    await until(lambda: no_reply.met and repeat.met)
    [first] = was_posted(discord, "changed the settings")
    discord.delete(first)
    repeat.release()
    await until(lambda: was_posted(discord, "changed the settings"))
    assert log_channel() == 41

    discord.refuse("post", Error.UNKNOWN_CHANNEL)
    await manager.command("casino settings", daily_chips=8)
    await until(lambda: log_channel() == 0)
