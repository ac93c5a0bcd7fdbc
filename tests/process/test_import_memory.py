"""What the largest files cost the running bot."""

import platform
import sys

import pytest

from benchmarks.import_memory import preview
from tests.files.largest import FIRST_USER, GOOD, HOSTILE, SERVER
from tests.loopback.members import Member
from tests.loopback.waiting import until

MIB = 2**20


@pytest.fixture
async def bot(casino):
    casino.forking = False
    await casino.start()
    return casino


@pytest.fixture
async def manager(bot, discord):
    manager = Member(discord, FIRST_USER, SERVER, manager=True)
    await manager.command("blackjack rules")
    await until(lambda: not bot.workers())
    return manager


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the worker takes no memory limit")
@pytest.mark.parametrize(
    ("make", "said"),
    [(GOOD["Red bank"], "200,000 wallets to set"), (HOSTILE["Many deep lists"], "too much memory")],
    ids=["good", "hostile"],
)
async def test_the_bot_and_its_worker_stay_under_400_mib(bot, manager, make, said):
    text, _, peak = await preview(bot, manager, make())
    assert said in text
    assert peak < 400 * MIB


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="other allocators keep memory by other rules")
async def test_the_memory_of_a_file_is_given_back(bot, discord, manager):
    before = bot.system.memory_info().rss
    for make in [HOSTILE["One huge number"], HOSTILE["One huge row"]] * 2:
        await manager.command("casino import", file=discord.upload("file", make()))

    await until(lambda: bot.system.memory_info().rss < before + 20 * MIB)
