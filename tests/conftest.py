import logging
from contextlib import closing, nullcontext

import pytest
from hypothesis import settings

from bot.chat import painter
from bot.coach.solver import solve
from bot.coach.table import Variant
from bot.engine.rules import Rules
from bot.store import schema
from tests.support.club import Club, stacked_house
from tests.support.screens import check_in_every_language
from tests.support.server import simulated

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=100)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def values():
    """The coach's table for the default rules."""
    return solve(Variant.of(Rules()))


@pytest.fixture(autouse=True)
def every_language(request):
    with check_in_every_language() if request.path.parent.name in ("cogs", "screens") else nullcontext():
        yield


@pytest.fixture
def club():
    """A casino whose books must balance when the test ends."""
    with closing(schema.in_memory()) as db:
        club = Club(db)
        yield club
        assert club.findings() == []


@pytest.fixture
async def server(tmp_path, values, monkeypatch, caplog):
    """Fails a test in which the bot logs an error, unless the test clears the log."""
    monkeypatch.setattr(painter, "GAP_SECONDS", 0)
    async with simulated(stacked_house(values={values.variant: values}), tmp_path / "casino.db") as running:
        yield running
    assert [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR] == []
