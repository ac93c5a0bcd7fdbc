"""A start may be a rollback, after which any stored secret may be known."""

import pytest

from bot.casino.game import load
from bot.casino.play import proofs, sealing, solo, tables
from bot.engine.shuffle import commitment
from bot.model import refusals as no
from bot.screens.language import ENGLISH
from bot.screens.play import shared_table
from bot.store.rounds import State
from tests.support.club import ANN, BOB, WINS_ON_STAND


def promised(club, person):
    with pytest.raises(no.NoRoundsYet) as shown:
        club.do(person, proofs.prove)
    return shown.value.commitment


def test_no_unused_secret_outlives_a_start_and_an_open_hand_carries_on(club):
    before, hand = promised(club, ANN), club.play(BOB, 50, WINS_ON_STAND)
    club.work(sealing.reseal)
    assert commitment(club.do(ANN, solo.bet, "5").game.row.secret) != before
    assert club.press(BOB, hand, "stand").seats[0].net == 50_00


def test_a_bet_with_a_seed_is_stopped_once_to_show_the_new_commitment(club):
    before = promised(club, ANN)
    club.work(sealing.reseal)
    assert club.chips(ANN) == 1000  # which draws the new secret, and does not show it
    with pytest.raises(no.Resealed) as stopped:
        club.do(ANN, solo.bet, "5", "lucky")
    assert club.chips(ANN) == 1000
    assert (
        before != stopped.value.commitment == commitment(club.do(ANN, solo.bet, "5", "new").game.row.secret)
    )


def test_whoever_has_seen_the_new_commitment_is_not_stopped(club):
    promised(club, ANN)
    club.work(sealing.reseal)
    assert promised(club, ANN) == commitment(club.do(ANN, solo.bet, "5", "lucky").game.row.secret)


@pytest.mark.parametrize(("returning", "state"), [(BOB, State.OPEN), (None, State.CLOSED)])
def test_a_lobby_gets_a_new_secret_and_takes_its_bets_again(club, returning, state):
    lobby = club.do(ANN, tables.open_lobby, "50")
    club.do(BOB, tables.join, lobby.id, "20", "lucky")
    club.work(sealing.reseal)
    empty = club.do(ANN, tables.play, lobby.id, 0, "stand")
    assert (club.chips(ANN), club.chips(BOB), empty.seats) == (1000, 1000, ())
    assert empty.game.row.secret != lobby.game.row.secret
    assert "Take your seats again" in shared_table.table(ENGLISH, empty.view).text
    if returning:
        club.stack(WINS_ON_STAND)
        club.do(returning, tables.join, lobby.id)
    club.clock.now += 30
    club.do_due_work()
    assert club.work(load, lobby.id).row.state is state
