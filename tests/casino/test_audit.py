from contextlib import closing

import pytest

from bot.casino.admin.audit import audit
from bot.casino.contests import challenges, stages
from bot.casino.economy import gifts
from bot.casino.play import tables
from bot.screens.admin.audit_report import report
from bot.store import schema
from tests.support.club import ANN, BOB, CAT, MOD, WINS_ON_STAND, Club

FINISHED = "(SELECT min(id) FROM rounds)"


@pytest.fixture
def books():
    with closing(schema.in_memory()) as db:
        club = Club(db)
        club.play(ANN, 10, WINS_ON_STAND, "stand")
        club.do(ANN, gifts.give, BOB, "5")
        club.play(BOB, 20, "8 6 8 T 3 T T", "split")
        club.do(CAT, tables.open_lobby, "7")
        yield club


def test_a_clean_audit_counts_the_open_stakes(books):
    assert report(books.work(audit)).splitlines() == [
        "3 wallets with 2,963 chips",
        "10 ledger rows and 1 finished round",
        "2 open seats with 47 chips staked",
        "The books balance.",
    ]


def test_open_duels_are_counted_apart_from_tournaments(club):
    club.do(BOB, challenges.accept, club.do(ANN, challenges.make, BOB, "100").challenge.id)
    assert "\n1 open duel with 200 chips in pools and 2,000 in stacks\n" in report(club.work(audit))
    club.do(MOD, stages.open_or_show, {})
    assert "\n1 open tournament and 1 open duel with 200 chips" in report(club.work(audit))


@pytest.mark.parametrize(
    ("tampering", "named"),
    [
        ("UPDATE wallets SET balance = balance + 1 WHERE id = 1", f"user {ANN.user}"),
        ("UPDATE ledger SET amount = 1 WHERE kind = 'payout'", "its ledger gives"),
        ("DELETE FROM ledger WHERE kind = 'payout'", "1 row removed"),
        (f"INSERT INTO ledger VALUES (NULL, 1, 500, 'payout', 0, {FINISHED}, NULL)", "is off by 5"),
        ("INSERT INTO ledger VALUES (NULL, 1, 500, 'payout', 0, 99, NULL)", "round 63"),
        ("INSERT INTO ledger VALUES (NULL, 1, 500, 'gift', 0, NULL, 1)", "differ by 5"),
        ("UPDATE seats SET net = 5000 WHERE net NOT NULL", "is off by -40"),
        ("UPDATE seats SET hands = 'AS KS' WHERE net NOT NULL", "AS"),
        ("UPDATE rounds SET dealer = '9H 8C 5S' WHERE dealer NOT NULL", "5S"),
        ("UPDATE seats SET bet = 9900 WHERE moves = 'split'", "is off by 158"),
        ("UPDATE seats SET moves = 'fly' WHERE net NOT NULL", "cannot be read"),
        ("UPDATE seats SET moves = 'insure' WHERE moves = 'split'", "cannot be read"),
        (f"DELETE FROM rounds WHERE id = {FINISHED}", "is off by 10"),
        ("INSERT INTO ledger VALUES (NULL, 1, 500, 'payout', 0, NULL, NULL)", "row 11, a 'payout'"),
        ("INSERT INTO ledger VALUES (NULL, 1, 500, 'start', 0, NULL, NULL)", "row 11, a 'start'"),
        ("UPDATE rounds SET state = 'closed' WHERE state = 'finished'", "cannot be read"),
        ("UPDATE rounds SET state = 'closed' WHERE state = 'open'", "cannot be read"),
        ("UPDATE seats SET net = NULL", "cannot be read"),
        ("UPDATE rounds SET rules = '0 stand 1 1 3:2'", "cannot be read"),
        ("DROP TRIGGER ledger_moves_chips", "ledger_moves_chips is missing"),
        ("DELETE FROM pending", "has no deadline"),
    ],
)
def test_tampering_is_named(books, tampering, named):
    guards = books.db.execute(
        "SELECT name, sql FROM sqlite_schema WHERE name LIKE 'ledger_is_never%'"
    ).fetchall()
    steps = [*(f"DROP TRIGGER {name}" for name, _ in guards), tampering, *(sql for _, sql in guards)]
    books.db.executescript(";".join(steps))
    text = report(books.work(audit))
    assert named in text
    assert "The books are wrong" in text
