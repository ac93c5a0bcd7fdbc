"""Many people wanting the worker at once."""

import re
from pathlib import Path

import pytest

from tests.loopback import wire
from tests.loopback.members import Member, members
from tests.loopback.process import ENTRY_POINT, BotProcess
from tests.loopback.waiting import until

READ, CHART = "_read_apart", "draw"


@pytest.fixture
async def gated(discord, tmp_path):
    """A bot whose first heavy job does not end until `let_through`."""
    program = (Path(__file__).with_name("gated_worker.py"), ENTRY_POINT, "run")
    (tmp_path / "gate").touch()
    async with BotProcess(discord, tmp_path, program, BLACKJACK_ACTIONS_PER_MINUTE="0") as bot:
        bot.forking = True
        await bot.start()
        yield bot
        assert not bot.running or await bot.stop() == 0
    assert "Traceback" not in bot.log


def jobs(bot):
    return re.findall(r"Job: \S+:(\w+)", bot.log)


async def let_through(bot, sent):
    """Once an interaction is acknowledged, it has had the time to join the queue."""
    for each in sent:
        await each.answered()
    (bot.folder / "gate").unlink()
    return [await each.shown() for each in sent]


async def send_download(member):
    return await member.send_press(await member.command("chips data"), "Download")


async def test_thirty_chart_requests_draw_it_once(gated, discord, ann):
    await ann.command("blackjack rules")  # waits for the coach
    sent = [await each.send_command("blackjack chart") for each in members(discord, 15) * 2]

    charts = await let_through(gated, sent)

    assert all("Best play" in chart.text for chart in charts)
    assert jobs(gated) == [CHART]


async def test_sixty_presses_of_download_are_one_job_and_leave_room_for_a_picture(gated, ann, bob):
    await bob.command("blackjack rules")
    menu = await ann.command("chips data")
    sent = [await ann.send_press(menu, "Download") for _ in range(60)]
    sent.append(await bob.send_command("blackjack chart"))

    first, *repeats, chart = await let_through(gated, sent)

    assert jobs(gated) == [READ, CHART]
    assert "Best play" in chart.text
    assert all("still working" in each.text and each.private for each in repeats)
    assert (await ann.press(menu, "Download")).text == first.text != repeats[0].text


async def test_a_busy_server_does_not_keep_another_waiting(gated, discord):
    stranger = Member(discord, 400_000_000_000_000_001, server=wire.SERVER + 1)
    await stranger.command("blackjack rules")
    sent = [await send_download(each) for each in members(discord, 25)]
    sent.append(await stranger.send_command("blackjack chart"))

    await let_through(gated, sent)

    assert jobs(gated) == [READ, CHART] + [READ] * 24


async def test_exports_that_wait_are_merged_but_not_with_one_that_has_begun(gated, discord):
    first, *others = [Member(discord, each.user, manager=True) for each in members(discord, 4)]
    sent = [await first.send_command("casino export")]
    await until(lambda: jobs(gated))
    sent += [await each.send_command("casino export") for each in others]

    exports = await let_through(gated, sent)

    assert len({each.text for each in exports}) == 1
    assert jobs(gated) == [READ, READ]


async def test_a_stop_does_not_wait_for_queued_jobs(gated, discord):
    for sent in [await send_download(each) for each in members(discord, 3)]:
        await sent.answered()
    assert await gated.stop() == 0
    assert jobs(gated) == [READ]
