import logging
from contextlib import closing, nullcontext

import pytest
from hypothesis import settings

from bot.chat import painter
from bot.coach.table import Variant
from bot.engine.rules import Rules
from bot.store import schema
from bot.store.connection import open_writer
from tests.support.club import Club, stacked_house
from tests.support.query_plans import checking_plans
from tests.support.screens import check_in_every_language
from tests.support.server import simulated
from tests.support.solved import solved

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=100)
settings.load_profile("seeded")


def draws_screens(path):
    return path.parent.name in ("cogs", "screens")


@pytest.hookimpl(tryfirst=True)  # xdist reads the marks in this same hook
def pytest_collection_modifyitems(items):
    """A file's tests run in one process, and share its fixtures. So do all that count the checked screens."""
    for item in items:
        counting = draws_screens(item.path) or item.path.stem == "test_screens_are_checked"
        item.add_marker(pytest.mark.xdist_group("screens" if counting else item.path.stem))


@pytest.fixture(scope="session")
def values():
    """The coach's table for the default rules."""
    return solved(Variant.of(Rules()))


@pytest.fixture(autouse=True)
def every_language(request):
    with check_in_every_language() if draws_screens(request.path) else nullcontext():
        yield


@pytest.fixture(scope="session")
def blank_database():
    """Copying it is quicker than running the migrations for each test."""
    with closing(schema.in_memory()) as db:
        yield db


@pytest.fixture
def club(blank_database):
    """A casino whose books must balance when the test ends."""
    with closing(open_writer(":memory:")) as db:
        blank_database.backup(db)
        club = Club(db)
        yield club
        assert club.findings() == []


@pytest.fixture
async def server(tmp_path, blank_database, values, monkeypatch, caplog):
    """Fails a test in which the bot scans its history, or logs an error that the test does not clear."""
    monkeypatch.setattr(painter, "GAP_SECONDS", 0)
    path = tmp_path / "casino.db"
    with closing(open_writer(path)) as db:
        blank_database.backup(db)
    with checking_plans(blank_database):
        async with simulated(stacked_house(values={values.variant: values}), path) as running:
            yield running
    assert [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR] == []
