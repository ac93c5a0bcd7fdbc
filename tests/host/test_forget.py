import time

import pytest

from bot.host.lock import instance_lock
from bot.model.request import DAY
from bot.store import servers
from tests.support.club import ANN, BOB, SERVER


def test_a_preview_works_beside_the_bot_and_deleting_does_not(host):
    host.open_hand(ANN)
    with instance_lock(host.database):
        before = host.files()
        preview = host.run("forget", "--user", ANN.user)
        refused = host.run("forget", "--user", ANN.user, "--apply")
        assert host.files() == before
    assert f"User {ANN.user} in server {SERVER}: a wallet with" in preview.stdout
    assert "Open rounds: 1." in preview.stdout and "Add --apply" in preview.stdout
    assert (preview.exit_code, refused.exit_code, "in use" in refused.stderr) == (0, 2, True)


@pytest.mark.parametrize(("option", "whom", "left"), [("--user", ANN.user, 1), ("--server", SERVER, 0)])
def test_deleting_leaves_nothing_in_the_files_and_clean_books(host, option, whom, left):
    host.open_hand(ANN)
    host.daily(BOB)
    assert "Deleted." in host.run("forget", option, whom, "--apply").stdout
    stored = b"".join(filter(None, host.files().values()))
    assert ANN.user.to_bytes(8) not in stored and b"Ann" not in stored
    assert (host.balances().count(str(BOB.user)), host.run("audit").exit_code) == (left, 0)
    again = host.run("forget", option, whom, "--apply")
    assert (again.exit_code, again.stdout) == (0, f"Nothing is held on {option[2:]} {whom}.\n")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ([], "--user ID or --server ID"),
        (["--user", "5"], "17 to 19 digits"),
        (["--user", "Ann"], "--user"),
        (["--server", "0"], "--server"),
        (["--server", 2**63], "--server"),
        (["--server", SERVER, "--apply"], "no database"),
    ],
)
def test_bad_usage_is_named_and_makes_no_file(host, words, cause):
    result = host.run("forget", *words)
    assert (result.exit_code, cause in result.stderr, host.files()) == (2, True, {})


@pytest.mark.parametrize(("days", "listed"), [(29, False), (31, True)])
def test_check_lists_a_server_that_is_long_gone(host, days, listed):
    with host.club() as club:
        servers.mark_removed(club.db, SERVER, time.time() - days * DAY)
    assert (f"blackjack-bot forget --server {SERVER}" in host.run("check").stdout) == listed
