"""The coach's cache, with its real worker."""

import asyncio
from types import SimpleNamespace

import pytest

from bot.casino.transaction import House
from bot.coach.table import Variant
from bot.engine.presets import PRESETS
from bot.engine.rules import DECKS, Rules
from bot.runtime import coach_cache
from bot.runtime.coach_cache import CoachCache

BUSY, QUIET = 1, 2
FLIPS = [Rules(decks, "hit") for decks in DECKS]


@pytest.fixture
def house():
    return House()


@pytest.fixture
async def coach(house):
    coach = CoachCache(SimpleNamespace(house=house))
    yield coach
    await coach.close()


@pytest.mark.parametrize("wanted", [Rules(), FLIPS[-1]], ids=["other rules", "the last of the flips"])
async def test_a_server_waits_for_one_table_of_another_that_flips_through_rules(coach, house, wanted):
    for rules in FLIPS:
        coach.prepare(rules, BUSY)
    await coach.table(wanted, QUIET)
    assert list(house.values) == [Variant.of(FLIPS[0]), Variant.of(wanted)]


async def test_a_server_that_fills_the_cache_loses_its_own_stalest_tables(coach, house, monkeypatch):
    monkeypatch.setattr(coach_cache, "MOST_KEPT", 3)
    await asyncio.gather(coach.table(Rules(), QUIET), *(coach.table(rules, BUSY) for rules in FLIPS))
    assert set(house.values) == {Variant.of(rules) for rules in (Rules(), *FLIPS[-2:])}


async def test_tables_that_servers_share_outlast_those_of_one_that_flips(coach, house, monkeypatch):
    monkeypatch.setattr(coach_cache, "MOST_KEPT", 3)
    shared, flips = FLIPS[:2], FLIPS[2:4]
    for server in (QUIET, QUIET + 1):
        await asyncio.gather(*(coach.table(rules, server) for rules in shared))
    await asyncio.gather(*(coach.table(rules, BUSY) for rules in flips))
    assert set(house.values) == {Variant.of(rules) for rules in (*shared, flips[-1])}


async def test_indices_are_kept_within_the_same_bound(coach, house, monkeypatch):
    monkeypatch.setattr(coach_cache, "MOST_KEPT", 1)
    european = PRESETS["european"]
    _, found = await asyncio.gather(coach.table(european, QUIET), coach.indices(european, QUIET))
    assert found[1] == (("hard", 16), 10, "stand", "hit", -0.1)
    assert await coach.indices(european, BUSY) is found
    assert house.values == {}
