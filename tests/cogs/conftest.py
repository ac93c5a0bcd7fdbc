import logging

import pytest

from bot.chat import painter
from tests.support.club import stacked_house
from tests.support.server import simulated


@pytest.fixture
async def server(tmp_path, values, monkeypatch, caplog):
    """Fails a test in which the bot logs an error, unless the test clears the log."""
    monkeypatch.setattr(painter, "GAP_SECONDS", 0)
    async with simulated(stacked_house(values={values.variant: values}), tmp_path / "casino.db") as running:
        yield running
    assert [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR] == []
