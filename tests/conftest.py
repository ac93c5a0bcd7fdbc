from contextlib import closing

import pytest
from hypothesis import settings

from bot.coach.solver import solve
from bot.coach.table import Variant
from bot.engine.rules import Rules
from bot.store import schema
from tests.support.club import Club

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=100)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def values():
    """The coach's table for the default rules."""
    return solve(Variant.of(Rules()))


@pytest.fixture
def club():
    """A casino whose books must balance when the test ends."""
    with closing(schema.in_memory()) as db:
        club = Club(db)
        yield club
        assert club.findings() == []
