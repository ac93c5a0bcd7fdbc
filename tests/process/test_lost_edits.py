"""A table's message is deleted, or its edits stall or are refused."""

import sys

import pytest

from tests.loopback import stored
from tests.loopback.faults import Error
from tests.loopback.waiting import until
from tests.process.steps import (
    REQUEST_PATIENCE,
    TURN_TIME,
    UNSEEN_TIME,
    ledger,
    lobby_of_two,
    offering,
    outwait_a_hand,
    press_unanswered,
    state,
    think,
    timed_out,
)

FOR_GOOD = sys.maxsize


@pytest.mark.parametrize("command", ["blackjack bet", "blackjack table"])
async def test_a_deleted_table_is_posted_again_and_played_there(bot, discord, ann, bob, command):
    lobby = await lobby_of_two(bot, ann, bob)
    await ann.send_press(lobby, "Deal")
    discord.delete(await offering(discord, lobby, "Stand"))

    table = await bob.command(command, amount="10")

    assert "Stand" in table.buttons and not table.private
    for player in (ann, bob):
        await think()
        await (await player.send_press(discord.now(table), "Stand")).answered()
        await until(lambda: not stored.query(bot.database, "SELECT * FROM pending WHERE unseen NOT NULL"))
    await offering(discord, table, "Again")
    assert ledger(bot, bob).count("bet") == 1 and not timed_out(bot, ann)


async def test_a_table_that_is_still_there_is_not_posted_again(bot, ann):
    await ann.command("blackjack table", amount="50")

    refusal = await ann.command("blackjack bet", amount="10")

    assert refusal.private and "Join" not in refusal.buttons


async def test_a_lobby_that_is_known_to_be_gone_returns_its_stakes(bot, discord, ann, bob):
    lobby = await ann.command("blackjack table", amount="50")
    discord.delete(lobby)

    await bob.send_press(lobby, "Join")

    await until(lambda: state(bot, ann) != "lobby")
    assert ledger(bot, ann) == ["start", "bet", "refund"]
    assert ledger(bot, bob).count("bet") == ledger(bot, bob).count("refund")


@pytest.mark.parametrize("way", ["token-edit", "channel-edit"])
async def test_a_stalled_edit_is_sent_again(casino, discord, ann, bob, way):
    casino.shorten((REQUEST_PATIENCE, 1))
    await casino.start()
    if way == "channel-edit":
        discord.refuse("token-edit", Error.UNKNOWN_WEBHOOK, FOR_GOOD)
    lobby = await lobby_of_two(casino, ann, bob)
    stalled = discord.hold(way, times=1)

    await press_unanswered(discord, ann, lobby, "Deal")

    await offering(discord, lobby, "Stand")
    assert stalled.met


async def test_a_turn_starts_only_when_it_is_shown(casino, discord, ann, bob, cat):
    casino.shorten((TURN_TIME, 1))
    casino.environment["BLACKJACK_IDLE_SECONDS"] = "1"
    await casino.start()
    lobby = await lobby_of_two(casino, ann, bob)
    stalled = discord.hold("edit")
    await press_unanswered(discord, ann, lobby, "Deal")
    await until(lambda: state(casino, ann) == "open")

    await outwait_a_hand(casino, cat)
    assert not timed_out(casino, ann)

    stalled.release()
    await until(lambda: timed_out(casino, ann))


async def test_a_table_that_can_never_be_shown_settles_in_the_end(casino, discord, ann, bob):
    casino.shorten((TURN_TIME, 3600), (UNSEEN_TIME, 1))
    await casino.start()
    lobby = await lobby_of_two(casino, ann, bob)
    stalled = discord.hold("edit")

    await press_unanswered(discord, ann, lobby, "Deal")

    await until(lambda: state(casino, ann) == "finished")
    stalled.release()
    await offering(discord, lobby, "Again")


async def test_edits_that_are_refused_for_good_are_logged_once_and_play_goes_on(bot, discord, ann, bob, cat):
    discord.refuse("edit", Error.MISSING_ACCESS, FOR_GOOD)
    lobby = await lobby_of_two(bot, ann, bob)
    await press_unanswered(discord, cat, lobby, "Join")
    await bot.logs("50001")
    await cat.press(lobby, "Leave")

    table = await ann.press(lobby, "Deal")
    for player in (ann, bob):
        await think()
        table = await player.press(table, "Stand")

    for player in (ann, bob):
        await think()
        table = await player.press(table, "Leave")
    assert "Table closed after 1 round" in table.text
    await until(lambda: not stored.query(bot.database, "SELECT * FROM pending"))
    assert bot.log.count("Missing access") == 1


async def test_a_refused_edit_is_tried_again_with_the_token_of_the_press(bot, discord, ann, bob, cat):
    lobby = await lobby_of_two(bot, ann, bob)
    await until(lambda: "Guest2" in discord.now(lobby).text)
    discord.refuse("channel-edit", Error.MISSING_ACCESS, FOR_GOOD)
    expired, under_way = discord.refuse("token-edit", Error.UNKNOWN_WEBHOOK), discord.hold("answer", times=1)
    await cat.send_press(lobby, "Join")
    await until(lambda: under_way.met)
    slow = discord.hold("answer", times=1)

    await ann.send_press(lobby, "Deal")  # only acknowledged, as the other answer is under way
    await until(lambda: slow.met)
    under_way.release()
    await bot.logs("50001")
    slow.release()

    await offering(discord, lobby, "Stand")
    assert expired.met
