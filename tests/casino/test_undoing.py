"""Resetting one member, and undoing an import or a reset."""

import json

import pytest

from bot.casino import agenda, mod_log, receipts
from bot.casino.admin import bars, imports, moderation
from bot.casino.contests import duels, entry, stages
from bot.casino.economy import bank, gifts
from bot.casino.players import privacy, standings
from bot.model import refusals as no
from bot.model.periods import Period
from bot.model.request import DAY
from bot.store import tournaments
from bot.store.rankings import Ranking
from tests.casino.test_duels import started
from tests.support.club import ANN, BOB, CAT, MOD, SERVER, WINS_ON_STAND


def imported(club, chips):
    rows = json.dumps({user: amount * 100 for user, amount in chips.items()})
    return club.do(MOD, imports.apply_import, club.do(MOD, receipts.issue), rows).undo


def reset(club, member=None):
    return club.do(MOD, imports.reset, club.do(MOD, receipts.issue), member and member.user).undo


def undo(club, number):
    asked = club.do(MOD, imports.preview_undo, number)
    club.do(MOD, imports.undo, asked.preview.ticket, number)
    return asked


def board(club, by=Ranking.BALANCE, period=Period.ALL_TIME):
    return [row.user for row in club.do(MOD, standings.top, by, 0, period).page.rows]


def last_logged(club):
    while due := club.work(mod_log.next_post, SERVER):
        club.work(mod_log.sent, SERVER, last := due.post)
    return last


def test_a_members_reset_takes_a_wrong_grants_winnings_off_the_month(club):
    club.do(MOD, moderation.grant, ANN, "1m")
    club.play(ANN, 500_000, WINS_ON_STAND, "stand")
    club.play(BOB, 10, WINS_ON_STAND, "stand")
    club.play(ANN, 7, WINS_ON_STAND)
    preview = club.do(MOD, imports.preview_reset, ANN.user)
    assert (preview.before.total, preview.after, preview.open_rounds) == (1_500_993_00, 1000_00, 1)
    club.do(MOD, imports.reset, preview.ticket, ANN.user)
    with pytest.raises(no.AlreadyDone):
        club.do(MOD, imports.reset, preview.ticket, ANN.user)
    assert (club.chips(ANN), club.chips(BOB)) == (1000, 1010)
    for period in (Period.WEEK, Period.MONTH, Period.ALL_TIME):
        assert board(club, Ranking.WINNINGS, period) == [BOB.user]


def test_a_members_reset_and_its_undoing_leave_the_tournament_to_the_others(club):
    number = club.do(MOD, stages.open_or_show, {})[0].id
    for person in (ANN, BOB):
        club.do(person, entry.enter, number)
    preview = club.do(MOD, imports.preview_reset, ANN.user)
    assert (preview.before.total, preview.tournament) == (1000_00, True)
    assert not undo(club, reset(club, ANN)).preview.tournament
    assert [each.user for each in tournaments.entrants(club.db, number)] == [BOB.user]
    assert (club.chips(ANN), club.chips(BOB)) == (1000, 900)


@pytest.mark.parametrize(("rival", "held", "rivals_chips"), [(BOB, 1000_00, 1000), (MOD, 1100_00, 900)])
def test_a_members_reset_calls_off_their_duel_which_a_moderator_forfeits(club, rival, held, rivals_chips):
    started(club, ANN, rival)
    started(club, CAT, MOD if rival == BOB else BOB)
    preview = club.do(MOD, imports.preview_reset, ANN.user)
    assert (preview.before.total, preview.duels) == (held, 1)
    reset(club, ANN)
    assert (club.chips(ANN), club.chips(rival), club.chips(CAT)) == (1000, rivals_chips, 900)
    assert len(club.work(duels.open_in, SERVER)) == 1


def test_a_members_reset_makes_no_wallet_and_is_not_taken_for_a_bar(club):
    with pytest.raises(no.NothingToReset):
        reset(club, ANN)
    club.do(ANN, bank.balance)
    club.do(MOD, moderation.bar, ANN, True, None, "Alt")
    reset(club, ANN)
    assert club.do(MOD, bars.of_member, ANN.user).memo.reason == "Alt"


def test_undoing_an_import_leaves_nobody_who_was_there_only_by_it(club):
    club.do(MOD, moderation.configure, {"log_channel": 5})
    club.do(ANN, bank.claim_daily)
    strangers = {10**17 + number: number for number in range(50)}
    number = imported(club, {ANN.user: 5, BOB.user: 70, CAT.user: 80} | strangers)
    club.play(BOB, 10, WINS_ON_STAND, "stand")

    preview, _, _, never_used = undo(club, number)
    logged = last_logged(club).details
    assert (preview.before.total, preview.after, never_used) == (1390_00, 2500_00, 51)
    assert (logged["wallets"], logged["before"], logged["total"]) == (53, 1390_00, 2500_00)
    assert board(club) == [ANN.user, BOB.user]
    assert club.work(imports.export, SERVER, 10**6).count(b"\n") == 3
    assert [club.chips(person) for person in (ANN, BOB, CAT)] == [1500, 1000, 1000]
    assert club.do(CAT, bank.claim_daily).chips == 1500_00


def test_an_imports_preview_and_its_post_give_the_same_totals(club):
    club.do(MOD, moderation.configure, {"log_channel": 5})
    club.do(ANN, bank.claim_daily)
    rows = json.dumps({ANN.user: 500, BOB.user: 700})
    preview = club.do(MOD, imports.preview_import, rows, 1200)
    club.do(MOD, imports.apply_import, preview.ticket, rows)
    logged = last_logged(club).details
    assert (preview.before.total, preview.after) == (logged["before"], logged["total"]) == (1500_00, 1200)


def test_undoing_a_reset_sets_even_the_wallets_that_it_left_alone_or_a_file_could_not(club):
    club.do(MOD, moderation.grant, ANN, str(10**12 - 1000))
    club.play(ANN, 1, WINS_ON_STAND, "stand")
    club.do(BOB, bank.balance)
    number = reset(club)
    club.do(ANN, gifts.give, BOB, "all")
    undo(club, number)
    assert (club.chips(ANN), club.chips(BOB)) == (10**12 + 1, 1000)


def test_an_undo_works_once_and_only_in_its_server(club):
    club.do(ANN, bank.claim_daily)
    number = reset(club)
    with pytest.raises(no.NothingToUndo):
        club.do(club.request(MOD, server=2), imports.preview_undo, number)
    other = club.do(MOD, imports.preview_undo, number).preview.ticket
    ticket = undo(club, number).preview.ticket
    for again, refusal in [(ticket, no.AlreadyDone), (other, no.NothingToUndo)]:
        with pytest.raises(refusal):
            club.do(MOD, imports.undo, again, number)


def test_an_undo_brings_back_nobody_who_deleted_their_data(club):
    for person in (ANN, BOB):
        club.do(person, bank.claim_daily)
    number = reset(club)
    club.do(ANN, privacy.delete, club.do(ANN, privacy.ask_to_delete))
    assert str(ANN.user) not in "".join(club.db.iterdump())
    undo(club, number)
    assert board(club) == [BOB.user]


def test_the_old_balances_are_kept_for_a_week(club):
    number = imported(club, {ANN.user: 5})

    def days_later(days):
        club.clock.now += days * DAY
        club.do(BOB, bank.claim_daily)
        club.work(agenda.sweep)
        return club.do(MOD, imports.preview_undo, number)

    assert days_later(7).never_used == 1
    with pytest.raises(no.NothingToUndo):
        days_later(1)
