import pickle

import pytest

from bot.casino.admin.audit import audit
from bot.casino.transaction import House, reading
from bot.screens import language
from tests.loopback.members import Member, members
from tests.loopback.process import BotProcess
from tests.loopback.server import Discord
from tests.process.steps import play_a_round


@pytest.fixture
async def discord():
    async with Discord() as discord:
        yield discord
    assert discord.rest.unserved == []


@pytest.fixture(scope="session")
def preloaded(values, tmp_path_factory):
    """See `launch.preload`."""
    catalogues = {source: language._compiled(source) for source in language.CATALOGUES.rglob("*.po")}
    (file := tmp_path_factory.mktemp("preloaded") / "start.pickle").write_bytes(
        pickle.dumps((values, catalogues))
    )
    return {"LOOPBACK_PRELOAD": str(file)}


@pytest.fixture
async def unstarted(discord, tmp_path, preloaded):
    """A bot that must never log a traceback or its token."""
    async with BotProcess(discord, tmp_path, **preloaded) as bot:
        bot.forking = True
        yield bot
    print(bot.log)
    assert "Traceback" not in bot.log
    assert bot.environment["DISCORD_TOKEN"] not in bot.log


@pytest.fixture
async def casino(unstarted, discord):
    """A bot for the test to start. Afterwards it must deal to a newcomer, stop cleanly and pass its audit."""
    yield unstarted
    await play_a_round(*members(discord, 1, first=9999))
    assert await unstarted.stop() == 0
    with reading(House(), unstarted.database) as tx:
        assert audit(tx).findings == []


@pytest.fixture
async def bot(casino):
    await casino.start()
    return casino


@pytest.fixture
def ann(discord):
    return members(discord, 1)[0]


@pytest.fixture
def bob(discord):
    return members(discord, 1, first=2)[0]


@pytest.fixture
def cat(discord):
    return members(discord, 1, first=3)[0]


@pytest.fixture
def manager(discord):
    return Member(discord, members(discord, 1, first=100)[0].user, manager=True)
