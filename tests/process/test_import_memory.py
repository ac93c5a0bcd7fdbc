"""What the largest files cost the running bot."""

import platform
import sys

import pytest

from benchmarks.rig import resident, watching_memory
from tests.files.largest import FIRST_USER, GOOD, HOSTILE, SERVER
from tests.loopback.members import Member
from tests.loopback.waiting import until

MIB = 2**20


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
async def test_the_bot_and_its_worker_stay_under_400_mib(bot, discord, manager, make, said):
    file = discord.upload("file", make())

    async with watching_memory(bot) as readings:
        answer = await manager.command("casino import", file=file)

    assert said in answer.text
    assert readings[0] + 100 * MIB < max(readings) < 400 * MIB  # the first shows that the worker was seen


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="other allocators keep memory by other rules")
async def test_the_memory_of_a_file_is_given_back(bot, discord, manager):
    before = resident(bot)
    for make in [HOSTILE["One huge number"], HOSTILE["One huge row"]] * 2:
        await manager.command("casino import", file=discord.upload("file", make()))

    await until(lambda: resident(bot) < before + 20 * MIB)
