"""The `server` fixture checks each query's plan. These show that the check can fail."""

import pytest

from bot.store import ledger
from bot.store.ledger import Kind
from tests.support.query_plans import scans


@pytest.mark.parametrize(
    "sql",
    [
        "SELECT * FROM ledger WHERE kind = 'grant'",
        "SELECT * FROM memos WHERE server = 1 ORDER BY id",
        "SELECT count(*) FROM rounds WHERE server = 1",
    ],
)
def test_a_scan_of_history_is_found(blank_database, sql):
    assert scans(blank_database, sql)


def test_the_query_that_only_the_worker_may_run_is_found(club):
    ran = []
    club.db.set_trace_callback(ran.append)
    ledger.movements(club.db, 1, [Kind.BET], 8, 0)
    club.db.set_trace_callback(None)
    assert scans(club.db, ran[0])


def test_a_look_up_is_not(blank_database):
    assert not scans(blank_database, "SELECT * FROM ledger WHERE wallet = 1 ORDER BY id DESC LIMIT 8")
