"""The processes that do the heavy work."""

import signal

import psutil
import pytest

from tests.loopback import stored
from tests.loopback.waiting import until
from tests.process.steps import low_hand, play_a_round


@pytest.fixture
def preloaded():
    """These bots do all their own work."""
    return {}


def mapped(process):
    return " ".join(each.path for each in process.memory_maps())


def command_of(process):
    try:
        return process.cmdline()
    except psutil.NoSuchProcess:
        return []


async def test_a_killed_coach_is_logged_and_tried_again(casino, ann):
    casino.shorten(("bot.runtime.coach_cache:RETRY_SECONDS", 0))
    await casino.spawn()
    (coach,) = await until(casino.workers)
    coach.kill()
    await casino.logs("The worker died in bot.coach.solver")
    await casino.logs("is running")

    hint = await ann.press(await low_hand(casino, ann), "Hint")

    assert hint.private and "Hit" in hint.text


async def test_nothing_outlives_a_killed_bot(unstarted):
    await unstarted.spawn()
    await until(unstarted.workers)
    children = unstarted.system.children()

    await unstarted.kill()

    await until(lambda: not any(map(command_of, children)))


async def test_ctrl_c_while_a_worker_starts_is_a_clean_stop(unstarted):
    await unstarted.spawn()
    await until(unstarted.workers)
    children = unstarted.system.children()

    assert await unstarted.stop(signal.SIGINT) == 0
    assert "Traceback" not in unstarted.log and "Warning" not in unstarted.log
    await until(lambda: not any(map(command_of, children)))


async def test_numpy_is_mapped_by_a_worker_and_never_by_the_bot(bot, ann):
    hand = await low_hand(bot, ann)
    await ann.press(hand, "Hint")
    await play_a_round(ann)
    await until(lambda: stored.query(bot.database, "SELECT * FROM curves") and not bot.workers())

    stats = await ann.send_command("blackjack stats")
    (painter,) = await until(bot.workers)
    await until(lambda: "/numpy/" in mapped(painter))

    assert (await stats.shown()).files == ["winnings.png"]
    await until(lambda: not bot.workers())
    assert not any(name in mapped(bot.system) for name in ("/numpy/", "/matplotlib/"))
