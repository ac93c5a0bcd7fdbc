"""What a host sees on starting the bot."""

import asyncio
import os
import re
import subprocess
import sys
import time
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest
from discord import Intents, Permissions

import bot as package
from bot.host import logins
from bot.host.health import heartbeat
from tests.loopback import wire
from tests.loopback.faults import Ban
from tests.loopback.process import ENTRY_POINT, LAUNCHER, BotProcess
from tests.loopback.waiting import PATIENCE, until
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
        "attach_files",
    }
    assert discord.gateway.intents == Intents(guilds=True).value


async def test_it_says_when_anyone_may_invite_it(casino, discord):
    discord.rest.application["bot_public"] = True
    await casino.start()
    await casino.logs("turn off Public Bot")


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


async def test_the_journal_gets_a_rejected_token_as_an_error(unstarted, discord, tmp_path):
    discord.rest.token = "the.token.since-reset"
    with (tmp_path / "journal").open("w+") as journal:
        stream = os.fstat(journal.fileno())
        await asyncio.to_thread(
            subprocess.run,
            [sys.executable, "-P", LAUNCHER, str(discord.port), ENTRY_POINT, "run"],
            env=unstarted.environment | {"JOURNAL_STREAM": f"{stream.st_dev}:{stream.st_ino}"},
            cwd=tmp_path,
            stderr=journal,
            timeout=PATIENCE,
        )
    assert (tmp_path / "journal").read_text().splitlines()[-1].startswith("<3>Discord rejected the token")


async def test_the_heartbeat_starts_with_the_connection_and_pauses_without_it(casino, discord):
    casino.shorten(("bot.host.health:BEAT_SECONDS", 0.05))
    casino.environment["BLACKJACK_START_AFRESH"] = "true"  # or its first login is only to ask Discord
    beat, login = heartbeat(casino.database), discord.hold("login")
    await casino.spawn()
    await until(lambda: login.met)
    assert beat.read() == 0

    login.release()
    first = await until(beat.read)
    await until(lambda: beat.read() > first)

    discord.gateway.fall_silent()
    discord.gateway.drop()
    await asyncio.sleep(0.3)
    last = beat.read()
    await asyncio.sleep(0.3)
    assert beat.read() == last
    discord.gateway.recover()
    await until(lambda: discord.gateway.resumes)
    await until(lambda: beat.read() > last)


async def test_after_many_starts_it_waits_to_log_in_and_can_still_be_stopped(unstarted, discord):
    for _ in range(logins.ALLOWANCE - 1):
        logins.Logins(unstarted.database).take_turn(time.time())
    await unstarted.start()
    await unstarted.kill()

    await unstarted.spawn()
    await unstarted.logs("before it logs in again")

    assert (await unstarted.stop(), discord.gateway.sessions) == (0, 1)


async def test_the_package_runs_as_a_program_and_its_workers_too(discord, ann, tmp_path):
    async with BotProcess(discord, tmp_path, [Path(package.__file__).with_name("__main__.py")]) as bot:
        await bot.start()
        await ann.command("blackjack chart")
        assert discord.rest.last_file.startswith(b"\x89PNG") and await bot.stop() == 0
