"""Each test ends with the audit that the `club` fixture runs."""

import pytest

from bot.casino.admin import forgetting, moderation, removals
from bot.casino.contests import heats
from bot.casino.economy import bank
from bot.casino.play import clocks, proofs, solo, tables
from bot.casino.players import champions, standings
from bot.casino.players.breaks import Length
from bot.model import refusals as no
from bot.model.request import DAY
from bot.store import restrictions, tournaments
from bot.store.rankings import Ranking
from bot.store.restrictions import Restriction
from bot.store.tournaments import Stage
from tests.casino.test_privacy import take_break
from tests.casino.test_tournaments import ALL_PUSH, board, in_the_final, next_stage, opened, play_heat, wait
from tests.support.club import ANN, BOB, CAT, MOD, NOON, SERVER, WINS_ON_STAND

ELSEWHERE = SERVER + 5


def forget(club, server=None, user=None):
    found = club.work(forgetting.find, server, user)
    for held in found:
        club.work(forgetting.forget, held)
    return found


def named(club, what):
    return str(what) in "\n".join(club.db.iterdump())


def test_a_user_is_forgotten_in_one_server_or_in_all(club):
    for server in (SERVER, ELSEWHERE, ELSEWHERE + 1):
        club.do(club.request(ANN, server=server), bank.claim_daily)
    assert [held.server for held in forget(club, SERVER, ANN.user)] == [SERVER]
    assert [held.server for held in forget(club, user=ANN.user)] == [ELSEWHERE, ELSEWHERE + 1]
    assert not named(club, ANN.user)
    assert (forget(club, user=ANN.user), club.chips(ANN)) == ([], 0)


def test_a_moderator_with_no_wallet_is_found_by_their_notes(club):
    club.do(MOD, moderation.grant, ANN, "5")
    assert [held.extent.wallets for held in forget(club, user=MOD.user)] == [0]
    assert not named(club, MOD.user)


def test_their_table_is_played_out_and_other_hands_stay_open(club):
    hand = club.play(CAT, 5, WINS_ON_STAND)
    club.stack("T T 9 T T 8")
    table = club.do(ANN, tables.open_lobby, "5").game.id
    club.do(BOB, tables.join, table)
    club.do(ANN, tables.deal, table)
    assert forget(club, user=ANN.user)[0].open_rounds == 1
    assert (club.chips(BOB), club.do(BOB, proofs.prove).wrong) == (1005, [])
    assert club.press(CAT, hand, "stand").game.round.finished
    assert {row.user for row in club.do(BOB, standings.top, Ranking.WINNINGS).page.rows} == {
        BOB.user,
        CAT.user,
    }


def test_a_lobby_goes_on_without_them(club):
    table = club.do(ANN, tables.open_lobby, "5").game.id
    club.do(BOB, tables.join, table)
    forget(club, user=ANN.user)
    assert [each.wallet.user for each in club.do(BOB, tables.deal, table).game.players] == [BOB.user]


def test_they_leave_a_tournament_that_is_taking_entries(club):
    number = opened(club, ANN, BOB)
    assert forget(club, user=ANN.user)[0].tournament is Stage.ENTRY
    assert board(club, number).pool == 100_00
    assert not named(club, ANN.user)


@pytest.mark.parametrize("moment", ["a hand of the heats", "the final's bets", "the final's hand"])
def test_a_running_tournament_is_won_without_them(club, moment):
    if moment == "a hand of the heats":
        number = opened(club, ANN, BOB, CAT)
        next_stage(club, number)
        for person in (BOB, CAT):
            play_heat(club, person, number, 50, WINS_ON_STAND)
        club.stack(WINS_ON_STAND)
        club.do(ANN, heats.bet, number, 0, "500")
    else:
        number = in_the_final(club, ANN, BOB, CAT)
    club.stack(ALL_PUSH)
    if moment == "the final's hand":
        wait(club, 20)
    forget(club, user=ANN.user)
    while board(club, number).stage is not Stage.OVER:
        wait(club, 900)
    assert (club.chips(BOB), club.chips(CAT)) == (1200, 900)
    assert not named(club, ANN.user)


def test_a_forgotten_server_starts_afresh_and_others_are_untouched(club):
    club.do(club.request(ANN, server=ELSEWHERE), solo.bet, "5")
    other = club.work(forgetting.find, ELSEWHERE, None)
    club.do(MOD, moderation.configure, {"starting_chips": 2000_00})
    next_stage(club, in_the_final(club, ANN, BOB))
    opened(club, ANN, BOB)
    club.play(ANN, 5, WINS_ON_STAND)
    club.do(BOB, tables.open_lobby, "5")
    restrictions.save(club.db, SERVER, BOB.user, Restriction(barred=True))

    (held,) = forget(club, SERVER)

    assert (held.extent.wallets, held.open_rounds, held.tournament) == (2, 2, Stage.ENTRY)
    assert not named(club, SERVER)
    assert (forget(club, SERVER), tournaments.unannounced(club.db)) == ([], [])
    assert club.work(forgetting.find, ELSEWHERE, None) == other
    assert club.do(BOB, champions.champions).page.rows == []
    club.play(BOB, 5, WINS_ON_STAND, "stand")
    assert club.chips(BOB) == 1005


def test_a_break_outlasts_its_server(club):
    take_break(club, Length.WEEK)
    forget(club, SERVER)
    assert not named(club, SERVER)
    with pytest.raises(no.OnBreak):
        club.do(ANN, solo.bet, "5")


def abandoned_after(club, days):
    club.clock.now += days * DAY
    return club.work(removals.abandoned)


def test_a_server_is_listed_30_days_after_removing_the_bot_until_it_returns(club):
    club.play(ANN, 5, WINS_ON_STAND)
    club.work(removals.removed, SERVER)
    club.work(removals.removed, ELSEWHERE)  # where nothing is held
    club.clock.now += DAY
    club.work(clocks.expire, *club.due_rounds())  # a payout by the clock is nobody's play
    club.work(removals.catch_up, set())
    assert (abandoned_after(club, 29), abandoned_after(club, 1)) == ({}, {SERVER: NOON})
    club.work(removals.returned, SERVER)
    assert (abandoned_after(club, 99), club.chips(ANN)) == ({}, 1005)


def test_a_start_notes_what_happened_while_the_bot_was_off(club):
    for server in (SERVER, ELSEWHERE):
        club.do(club.request(ANN, server=server), bank.claim_daily)
    club.work(removals.removed, SERVER)
    club.work(removals.catch_up, {SERVER})
    assert abandoned_after(club, 31) == {ELSEWHERE: NOON}


def test_a_server_with_only_the_commands_is_not_listed_while_people_play(club):
    club.chips(ANN)
    club.work(removals.catch_up, set())
    club.clock.now += DAY
    club.do(ANN, bank.claim_daily)
    assert abandoned_after(club, 40) == {}
    club.work(removals.catch_up, set())
    assert abandoned_after(club, 31) == {SERVER: NOON + 41 * DAY}
