"""This starts after `tests/cogs` and `tests/screens`, where each screen is drawn in every language."""

import time

import pytest

from tests.conftest import draws_screens
from tests.support import screens

PATIENCE_SECONDS = 600


def test_no_screen_goes_unchecked(request, checked_screens):
    option, only_failed = request.config.option, request.config.getoption("lf", False)
    if option.file_or_dir or option.keyword or only_failed:
        pytest.skip("it takes the whole suite")
    drawing, give_up = (
        sum(draws_screens(item.path) for item in request.session.items),
        time.time() + PATIENCE_SECONDS,
    )
    checked_screens.touch()
    while checked_screens.read_text().count("\n") < drawing and time.time() < give_up:
        time.sleep(0.5)  # other processes are still at them

    everything = {f"{each.__module__}.{each.__name__}" for each in screens.all_screens()}
    assert sorted(everything - set(checked_screens.read_text().split())) == []
