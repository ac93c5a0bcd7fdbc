"""What the largest files cost the running bot."""

import platform

import pytest

from benchmarks.rig import resident, watching_memory
from tests.files.largest import FIRST_USER, GOOD, REFUSED, SERVER
from tests.loopback.members import Member
from tests.loopback.waiting import until

MIB = 2**20
OTHER_WORKERS = 120 * MIB
"""Room for the coach's worker and the backup's, which may run beside an import."""


@pytest.fixture
async def manager(bot, discord):
    manager = Member(discord, FIRST_USER, SERVER, manager=True)
    await manager.command("blackjack rules")
    await until(lambda: not bot.workers())
    return manager


async def test_the_bot_and_its_workers_stay_under_350_mib(bot, discord, manager):
    file = discord.upload("other.json", REFUSED["JSON of something else"]())

    async with watching_memory(bot) as readings:
        answer = await manager.command("casino import", file=file)

    assert "no balance for any user id" in answer.text
    assert max(readings) + OTHER_WORKERS < 350 * MIB


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="other allocators keep memory by other rules")
async def test_the_memory_of_a_file_is_given_back(bot, discord, manager):
    before = resident(bot)
    for make in [GOOD["One huge name"], REFUSED["One huge row"]] * 2:
        await manager.command("casino import", file=discord.upload("file", make()))

    await until(lambda: resident(bot) < before + 20 * MIB)
