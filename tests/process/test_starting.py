"""What a host sees on starting the bot."""

import re
import time
from urllib.parse import parse_qs, urlsplit

import pytest
from discord import Intents, Permissions

from tests.loopback import wire
from tests.loopback.faults import Ban
from tests.loopback.process import BotProcess
from tests.process.steps import low_hand


async def test_it_prints_an_invite_link_and_asks_for_little(bot, discord):
    await bot.logs("Invite it with")

    link = parse_qs(urlsplit(re.search(r"Invite it with (\S+)", bot.log)[1]).query)
    asked = {name for name, wanted in Permissions(int(link["permissions"][0])) if wanted}
    assert link["client_id"] == [str(wire.APPLICATION)]
    assert link["scope"] == ["bot applications.commands"]
    assert asked == {
        "read_messages",
        "send_messages",
        "send_messages_in_threads",
        "embed_links",
        "attach_files",
    }
    assert discord.gateway.intents == Intents(guilds=True).value


async def test_commands_are_registered_once_however_often_it_starts(bot, discord):
    await bot.kill()
    await bot.start()

    [commands] = discord.rest.registrations
    assert {command["name"] for command in commands} == {"blackjack", "chips", "casino"}


async def test_a_second_run_on_the_same_file_is_refused(bot, discord, ann):
    hand = await low_hand(bot, ann)

    async with BotProcess(discord, bot.folder) as second:
        await second.spawn()
        assert await second.status() == 2

    assert f"{bot.database} is in use" in second.log and "Traceback" not in second.log
    assert discord.gateway.sessions == 1
    assert "Again" in (await ann.press(hand, "Stand")).buttons


@pytest.mark.parametrize("side", ["rest", "gateway"])
async def test_a_rejected_token_exits_78_and_is_not_logged(unstarted, discord, side):
    getattr(discord, side).token = "the.token.since-reset"

    await unstarted.spawn()

    assert await unstarted.status() == 78
    assert "Discord rejected the token" in unstarted.log
    assert not any(part in unstarted.log for part in wire.TOKEN.split(".")[1:])


async def test_a_rate_limit_at_login_is_waited_out_before_exiting(unstarted, discord):
    discord.refuse("login", Ban(2))
    await unstarted.spawn()
    assert await unstarted.status() == 1
    assert "rate-limited" in unstarted.log and "Check the network" not in unstarted.log
    assert time.monotonic() >= discord.rest.banned_until
