"""This runs after `tests/cogs` and `tests/screens`, where each screen is drawn in every language.

Under xdist, `conftest.py` puts it in one process with them.
"""

import pytest

from tests.support import screens


def test_no_screen_goes_unchecked(request):
    option, only_failed = request.config.option, request.config.getoption("lf", False)
    if option.file_or_dir or option.keyword or only_failed:
        pytest.skip("it takes the whole suite")
    assert (
        sorted(f"{each.__module__}.{each.__name__}" for each in screens.all_screens() - screens.checked) == []
    )
