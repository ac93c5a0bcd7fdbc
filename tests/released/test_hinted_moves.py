"""Schema 1 left hinted moves out of the stats, so the upgrade counts them from the seats."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.store import schema

FIXTURE = Path(__file__).parents[1] / "fixtures" / "schema-1.db"
WALLET, FIRST_ROUND = 9000, 2**60


@pytest.fixture
def upgraded(tmp_path):
    """The stats of a player who is added to the released file, after its upgrade. Seats go oldest first."""

    def upgrade(seats, *, rounds, moves, best_moves, accuracy):
        path = shutil.copy(FIXTURE, tmp_path / "casino.db")
        with closing(sqlite3.connect(path)) as db, db:
            db.execute("INSERT INTO wallets (id, server, user) VALUES (?, 1, 1)", (WALLET,))
            for round_id, (made, net, ungraded) in enumerate(seats, FIRST_ROUND):
                db.execute(
                    "INSERT INTO rounds (id, format, server, state, rules, secret, scene, opened_at)"
                    " VALUES (?, 1, 1, ?, '6 stand 1 1 3:2', zeroblob(32), 0, 0)",
                    (round_id, "open" if net is None else "finished"),
                )
                db.execute(
                    "INSERT INTO seats (round, position, wallet, bet, seed, moves, net, ungraded)"
                    " VALUES (?, 0, ?, 100, '', ?, ?, ?)",
                    (round_id, WALLET, made, net, ungraded),
                )
            db.execute(
                "INSERT INTO stats VALUES (?, 1, ?, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, ?, ?, ?)",
                (WALLET, rounds, moves, best_moves, accuracy),
            )
        with closing(schema.open_current(path)) as db:
            sql = "SELECT hinted_moves, accuracy FROM stats WHERE wallet = ?"
            return db.execute(sql, (WALLET,)).fetchone()

    return upgrade


def settled(*moves):
    return [(made, 0, False) for made in moves]


def test_a_perfect_score_that_came_from_hints_falls(upgraded):
    seats = settled(*["stand"] * 50, *["hit? stand?$"] * 25)
    assert upgraded(seats, rounds=75, moves=50, best_moves=50, accuracy=1.0) == (50, 0.5)


@pytest.mark.parametrize(("hints", "accuracy"), [(9, None), (10, 0.8)])
def test_hinted_moves_count_toward_the_fifty_that_are_ranked(upgraded, hints, accuracy):
    seats = settled(*["stand"] * 40, *["stand?"] * hints)
    assert upgraded(seats, rounds=len(seats), moves=40, best_moves=40, accuracy=None) == (hints, accuracy)


def test_hints_from_before_a_reset_are_left_out(upgraded):
    seats = settled("hit? stand?", "stand?", "stand", "stand?")
    assert upgraded(seats, rounds=2, moves=1, best_moves=1, accuracy=None) == (1, None)


def test_seats_that_are_still_to_be_graded_are_left_for_the_grader(upgraded):
    seats = [*settled("stand?"), ("hit? stand?", 0, True), ("hit? hit? hit?", None, False)]
    assert upgraded(seats, rounds=2, moves=0, best_moves=0, accuracy=None) == (1, None)


def test_a_player_who_took_no_hint_keeps_their_score(upgraded):
    seats = settled(*["hit stand!"] * 60)
    assert upgraded(seats, rounds=60, moves=60, best_moves=45, accuracy=0.75) == (0, 0.75)
