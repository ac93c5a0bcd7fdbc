import gc
import logging
from contextlib import closing
from functools import cache

import pytest
from hypothesis import settings

from bot.chat import locales, painter
from bot.coach.table import Variant
from bot.engine.rules import Rules
from bot.screens import language
from bot.store import schema
from bot.store.connection import open_writer
from tests.support import screens
from tests.support.club import Club, stacked_house
from tests.support.query_plans import checking_plans
from tests.support.server import simulated
from tests.support.solved import solved

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=100)
settings.load_profile("seeded")
read_once = cache(language.read_catalogue)


def draws_screens(path):
    return path.parent.name in ("cogs", "screens")


@pytest.hookimpl(tryfirst=True)  # xdist reads the marks in this same hook
def pytest_collection_modifyitems(items):
    """A file's tests run in one process, and share its fixtures. Those of the real process share none."""
    for item in items:
        if item.path.parent.name != "process":
            item.add_marker(pytest.mark.xdist_group(item.path.stem))


def pytest_collection_finish():
    """What is loaded by now stays, so the garbage collector need not search it again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session")
def values():
    """The coach's table for the default rules."""
    return solved(Variant.of(Rules()))


@pytest.fixture(scope="session")
def checked_screens(tmp_path_factory, worker_id):
    """A file that all the processes of a run add to, with a line for each test that draws screens."""
    own = tmp_path_factory.getbasetemp()
    return (own if worker_id == "master" else own.parent) / "checked-screens.txt"


@pytest.fixture(autouse=True)
def every_language(request, checked_screens):
    if not draws_screens(request.path):
        yield
        return
    try:
        with screens.check_in_every_language():
            yield
    finally:
        with checked_screens.open("a") as file:
            file.write(" ".join(f"{each.__module__}.{each.__name__}" for each in screens.checked) + "\n")
        screens.checked.clear()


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
    monkeypatch.setattr(locales, "read_catalogue", read_once)
    monkeypatch.setattr(painter, "GAP_SECONDS", 0)
    # simcord sits out, in real time, any timer that is due within a minute.
    monkeypatch.setattr(painter, "PAUSE_AFTER_REFUSAL", (64, 300))
    path = tmp_path / "casino.db"
    with closing(open_writer(path)) as db:
        blank_database.backup(db)
    with checking_plans(blank_database):
        async with simulated(stacked_house(values={values.variant: values}), path) as running:
            yield running
    assert [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR] == []
