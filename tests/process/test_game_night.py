"""A tournament in the real process, which is killed in each stage."""

import asyncio
import json

import pytest

from tests.loopback import stored, wire
from tests.loopback.faults import Drop, Error
from tests.loopback.members import Member, members
from tests.loopback.night import next_stage, play_heats, posted
from tests.loopback.stored import round_of
from tests.loopback.waiting import until
from tests.process.steps import TURN_TIME, balance, press_unanswered
from tests.support.shell import command

QUICK_BOARD = (("bot.chat.painter:GAP_SECONDS", 0.02), ("bot.chat.painter:PAUSE_AFTER_REFUSAL", (0.1, 1)))


@pytest.fixture
async def night(casino):
    casino.shorten(*QUICK_BOARD)
    await casino.start()
    return casino


@pytest.fixture
def host(discord):
    return Member(discord, wire.OWNER, manager=True)


async def crash(bot):
    await bot.kill()
    await bot.start()


async def test_a_tournament_outlasts_kill_9_in_every_stage(night, discord, host):
    players = members(discord, 3)
    await host.command("casino tournament", hands=1, final_hands=1, prize=50)
    board = await posted(discord, "Enter")
    await asyncio.gather(*(each.press(board, "Enter") for each in players))
    await crash(night)
    await next_stage(host)
    board = await posted(discord, "Play")
    await asyncio.gather(*(play_heats(each, board) for each in players))
    await crash(night)
    await next_stage(host)

    table = await posted(discord, "Bet")
    await players[0].press(table, "Bet")
    await crash(night)
    for each in players:  # the first bet went with the old secret
        await (await each.send_press(table, "Bet")).answered()
    await crash(night)
    while not any("champion" in json.dumps(each) for each in discord.rest.posts):
        shown = discord.now(table)
        for label in {"Decline", "Stand"} & shown.buttons.keys():
            for each in players:
                await (await each.send_press(shown, label)).answered()
        await asyncio.sleep(0.2)

    assert sorted(balance(night, each) for each in players) == [900, 900, 1250]
    calls = [each["allowed_mentions"]["users"] for each in discord.rest.posts if "content" in each]
    assert calls == [calls[0]] * 2 and sorted(calls[0]) == sorted(str(each.user) for each in players)
    first, _, result = (each for each in discord.rest.posts if "content" not in each)
    assert first["allowed_mentions"] == result["allowed_mentions"] == {"parse": []}
    await until(lambda: discord.rest.last_file)
    where = {"BLACKJACK_DATABASE": str(night.database)}
    assert command(night.folder, "export", "rounds", **where).stdout == ""
    rounds = command(night.folder, "export", "rounds", "--tournaments", **where).stdout
    assert "All 4 rounds are true" in command(night.folder, "verify", "-", typed=rounds).stdout


async def test_a_deleted_board_and_a_deleted_final_come_back(casino, discord, host, ann, bob):
    casino.shorten((TURN_TIME, 5), *QUICK_BOARD)
    await casino.start()
    discord.refuse("post", Error.UNAVAILABLE)
    await host.command("casino tournament", hands=1)
    discord.delete(await posted(discord, "Enter"))
    await host.command("casino tournament")
    board = await posted(discord, "Enter")
    for each in (ann, bob):
        await each.press(board, "Enter")
    await next_stage(host)
    board = await posted(discord, "Play")
    await asyncio.gather(*(play_heats(each, board) for each in (ann, bob)))
    locked = discord.refuse("post", Error.MISSING_ACCESS)
    await next_stage(host)

    table = await posted(discord, "Bet")
    await until(
        lambda: stored.query(casino.database, "SELECT 1 FROM pending WHERE message = ?", int(table.id))
    )
    discord.delete(table)
    assert (await posted(discord, "Bet")).id != table.id, "it was dealt unseen"
    assert (locked.met, sum("content" in each for each in discord.rest.posts)) == (1, 2)


@pytest.mark.parametrize("deleted", [False, True])
async def test_a_final_that_is_dealt_before_its_post_gets_a_reply_shows_the_cards(
    casino, discord, host, ann, bob, deleted
):
    casino.shorten((TURN_TIME, 3600), *QUICK_BOARD)
    await casino.start()
    await host.command("casino tournament", hands=1)
    for each in (ann, bob):
        await each.press(await posted(discord, "Enter"), "Enter")
    await next_stage(host)
    board = await posted(discord, "Play")
    await asyncio.gather(*(play_heats(each, board) for each in (ann, bob)))
    no_reply = discord.refuse("post", Drop.REPLY, times=100)
    await next_stage(host)
    table = await posted(discord, "Bet")
    await ann.press(table, "Bet")
    await press_unanswered(discord, bob, table, "Bet")
    if deleted:
        discord.delete(table)

    no_reply.release()

    def dealt():
        of_round = (each for each in discord.rest.messages.values() if round_of(each) == round_of(table))
        return [each for each in of_round if "Bet" not in each.buttons]

    [shown] = await until(dealt)
    assert (shown.id == table.id) != deleted


async def test_a_restore_calls_a_tournament_off(night, discord, host, ann):
    await host.command("casino tournament")
    await ann.press(await posted(discord, "Enter"), "Enter")
    await night.stop()
    for words in (("backup", "night.db.gz"), ("restore", "night.db.gz")):
        assert command(night.folder, *words, BLACKJACK_DATABASE=str(night.database)).returncode == 0
    assert balance(night, ann) == 1000
    await night.start()
