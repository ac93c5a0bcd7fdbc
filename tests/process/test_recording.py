"""Both imitations of Discord note what they are sent, for the check against Discord's own description."""

import json

import pytest

from tests.loopback.recording import VARIABLE
from tests.support.club import stacked_house
from tests.support.server import simulated


@pytest.fixture
def bodies(tmp_path, monkeypatch):
    file = tmp_path / "requests.jsonl"
    monkeypatch.setenv(VARIABLE, str(file))
    return lambda: [str(json.loads(line)["body"]) for line in file.read_text().splitlines()]


async def test_the_real_process_is_recorded_with_its_uploads(bodies, bot, ann):
    await ann.press(await ann.command("chips data"), "Download")

    assert any("'custom_id'" in body for body in bodies())
    assert any("'filename'" in body for body in bodies())


async def test_simcord_is_recorded(bodies, tmp_path):
    async with simulated(stacked_house(), tmp_path / "casino.db") as server:
        await server.slash(server.ann, "chips data")

    assert any("'custom_id'" in body for body in bodies())
