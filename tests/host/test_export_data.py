import json

import pytest

from bot.casino.players import privacy
from bot.casino.transaction import Transaction
from bot.host.lock import instance_lock
from bot.screens.language import ENGLISH
from bot.screens.players.personal import too_large
from tests.support.club import ANN, BOB, SERVER


def test_the_command_that_a_player_is_given_prints_their_download_while_the_bot_runs(host):
    host.open_hand(ANN)
    host.daily(BOB)
    _, *words = too_large(ENGLISH, SERVER, ANN.user).text.split("`")[1].split()
    with instance_lock(host.database):
        result = host.run(*words)
    with host.club() as club:
        _, download = privacy.download(Transaction(club.house, club.db), SERVER, ANN.user, 2**20)
    assert (result.exit_code, result.stdout) == (0, download.decode())
    assert json.loads(result.stdout)["name"] == "Ann"


@pytest.mark.parametrize(
    ("user", "server", "cause"),
    [
        (5, SERVER, "17 to 19 digits"),
        (BOB.user, SERVER, "No wallet or note"),
        (ANN.user, SERVER + 1, f"Try --server {SERVER}."),
    ],
)
def test_a_wrong_id_is_named(host, user, server, cause):
    host.daily(ANN)
    result = host.run("export", "data", "--user", user, "--server", server)
    assert (result.exit_code, result.stdout, cause in result.stderr) == (2, "", True)
