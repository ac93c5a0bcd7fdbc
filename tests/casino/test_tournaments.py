import json

import pytest

from bot.casino import agenda
from bot.casino.admin import imports, moderation
from bot.casino.admin.audit import audit
from bot.casino.coaching import hints
from bot.casino.contests import calls, endings, entry, final, heats, scores, stages
from bot.casino.economy import gifts
from bot.casino.game import load
from bot.casino.play import proofs, sealing, solo, tables
from bot.casino.players import breaks, privacy, standings
from bot.casino.players.breaks import Length
from bot.engine.rules import Move
from bot.model import refusals as no
from bot.model.request import DAY, Person
from bot.store import records, tournaments
from bot.store.audit_queries import WrongEntry
from bot.store.tournaments import Stage
from tests.support.club import ANN, BOB, CAT, LOSES_ON_STAND, MOD, SERVER, WINS_ON_STAND

DAN, EVE = Person(4, "Dan"), Person(5, "Eve")
ALL_PUSH = "T " * 16


def opened(club, *people, **terms):
    number = club.do(MOD, stages.open_or_show, {"hands": 1, "final_hands": 1} | terms)[0].id
    for person in people:
        club.do(person, entry.enter, number)
    return number


def board(club, number):
    return club.work(scores.board, tournaments.find(club.db, number))


def next_stage(club, number):
    club.do(MOD, stages.next_stage, number, board(club, number).stage)
    club.work(stages.board_shown, number, (shown := board(club, number)).stage, 1)
    return shown


def wait(club, seconds):
    club.clock.now += seconds
    club.do_due_work()


def play_heat(club, person, number, amount, shoe, moves="stand"):
    club.stack(shoe)
    played = club.do(person, heats.resume, number).played
    return club.press(person, club.do(person, heats.bet, number, played, str(amount)), moves)


def in_the_final(club, *people, **terms):
    """They finish the heats in the order given."""
    number = opened(club, *people, **terms)
    next_stage(club, number)
    for index, person in enumerate(people):
        play_heat(club, person, number, 500 - index, WINS_ON_STAND)
    next_stage(club, number)
    return number


def final_round(club, number):
    return club.work(load, tournaments.find(club.db, number).round)


def test_the_buy_in_is_paid_once_and_comes_back_until_the_heats(club):
    number = opened(club, ANN, ANN, BOB)
    assert (club.chips(ANN), board(club, number).pool) == (900, 200_00)
    club.do(ANN, entry.withdraw, number)
    with pytest.raises(no.NotEntered):
        club.do(ANN, entry.withdraw, number)
    assert club.chips(ANN) == 1000

    next_stage(club, number)
    club.do(ANN, entry.enter, number)
    with pytest.raises(no.CannotWithdraw):
        club.do(ANN, entry.withdraw, number)
    report = club.work(audit)
    assert (report.chips, report.pools, report.stacks) == (1800_00, 200_00, 2000_00)


def test_one_is_open_at_a_time_and_only_moderators_run_it(club):
    number = opened(club)
    assert club.do(MOD, stages.open_or_show, {}) == (board(club, number), False)
    with pytest.raises(no.TournamentOpen):
        opened(club)
    for action in [
        (stages.open_or_show, {}),
        (stages.next_stage, number, Stage.ENTRY),
        (stages.ask_to_call_off, number),
    ]:
        with pytest.raises(no.NotModerator):
            club.do(ANN, *action)
    assert next_stage(club, number).pressed_by == "Mod"
    with pytest.raises(no.StageHasPassed):
        club.do(MOD, stages.next_stage, number, Stage.ENTRY)


def test_who_may_not_enter(club):
    number = opened(club, buy_in=1001_00)
    club.do(MOD, moderation.configure, {"newcomer_days": 7, "channels": [club.request(ANN).channel]})
    club.do(MOD, moderation.bar, BOB, True)
    club.do(CAT, breaks.start, club.do(CAT, breaks.ask, Length.DAY)[0], Length.DAY)
    newcomer = club.request(ANN, joined_at=club.clock.now - 7 * DAY + 1)
    for request, reason in [
        (BOB, no.Barred),
        (CAT, no.OnBreak),
        (club.request(ANN, channel=5), no.WrongChannel),
        (newcomer, no.TooNew),
        (ANN, no.NoBuyIn),
    ]:
        with pytest.raises(reason):
            club.do(request, entry.enter, number)
    with pytest.raises(no.TooNew):
        club.do(newcomer, gifts.give, DAN, "1")
    assert board(club, number).entrants == 0


def test_heats_use_the_stack_and_the_opening_rules_and_count_toward_nothing_else(club):
    number = opened(club, ANN, BOB, hands=3)
    club.do(MOD, moderation.configure, {"blackjack_pays": "6:5", "max_bet": 5_00})
    next_stage(club, number)
    with pytest.raises(no.NoRoundsYet) as promised:
        club.do(ANN, proofs.prove)
    for amount in (49, 501):
        with pytest.raises(no.OutsideBetLimits):
            club.do(ANN, heats.bet, number, 0, str(amount))

    view = play_heat(club, ANN, number, 100, "A 9 K 7", "")
    assert (view.contest.chips, view.contest.rank, view.contest.hands_left) == (1150_00, 1, 2)
    record = club.do(ANN, proofs.prove, f"{view.id:x}").record
    assert (record.commitment, record.as_json()["tournament"]) == (promised.value.commitment, str(number))
    assert club.do(ANN, heats.bet, number, 0, "100").id == view.id, "an old press deals nothing"
    with pytest.raises(no.HintsOff):
        club.do(ANN, hints.ask, play_heat(club, ANN, number, 50, WINS_ON_STAND, "").id)
    assert club.do(ANN, solo.bet, "5").seats[0].bet == 5_00, "a hand for chips can be open beside it"
    assert club.do(BOB, standings.standing, BOB).stats.rounds == 0
    assert b"1150" not in club.work(imports.export, SERVER, 1000)


def test_a_short_stack_goes_in_whole_and_an_empty_one_is_out(club):
    number = opened(club, ANN, hands=5)
    next_stage(club, number)
    for amount in (500, 470):
        play_heat(club, ANN, number, amount, LOSES_ON_STAND)
    with pytest.raises(no.OutsideBetLimits):
        club.do(ANN, heats.bet, number, 2, "29")
    last = play_heat(club, ANN, number, 30, LOSES_ON_STAND)
    assert (last.contest.hands_left, club.do(ANN, heats.bet, number, 3, "50").id) == (0, last.id)


def test_the_end_of_the_heats_plays_open_hands_and_charges_for_unplayed_ones(club):
    number = opened(club, ANN, BOB, CAT, hands=3)
    wait(club, 600)
    wait(club, 3600)
    assert board(club, number).stage is Stage.HEATS, "their clock waits for the board"
    club.work(stages.board_shown, number, Stage.HEATS, 1)
    play_heat(club, BOB, number, 500, LOSES_ON_STAND)
    wait(club, 899)
    play_heat(club, ANN, number, 100, WINS_ON_STAND, "")
    wait(club, 1)
    chips = [(each.name, each.chips, each.final) for each in tournaments.leaders(club.db, number)]
    assert chips == [("Ann", 1000_00, (1000_00,)), ("Bob", 400_00, (1000_00,))]
    assert club.chips(CAT) == 1000, "whoever played no hand has their buy-in back"


def test_a_stop_takes_none_of_the_heats_time_and_does_not_move_a_distant_start(club):
    number = opened(club, ANN, starts_in=600)
    start = board(club, number).ends_at
    club.clock.now += 3600
    club.work(agenda.reopen)
    assert board(club, number).ends_at == start
    club.clock.now = start + 1800
    club.work(agenda.reopen)
    assert board(club, number).ends_at == club.clock.now + 60

    next_stage(club, number)
    wait(club, 300)
    club.clock.now += DAY
    club.work(agenda.reopen)
    assert board(club, number).ends_at == club.clock.now + 600


def test_final_bets_are_secret_until_the_deal_and_the_first_seat_rotates(club):
    number = in_the_final(club, ANN, BOB, CAT, final_hands=2)
    lobby = final_round(club, number)
    for amount in ("500", "120"):
        club.do(BOB, final.bet, lobby.id, amount)
    with pytest.raises(no.NotInFinal):
        club.do(DAN, final.bet, lobby.id, "50")
    view = club.do(ANN, tables.play, lobby.id, 0, Move.STAND).view
    assert "12000" not in repr(view) and [each.has_bet for each in view.contest.finalists] == [
        False,
        True,
        False,
    ]

    club.stack(ALL_PUSH)
    wait(club, 19)
    assert final_round(club, number).players == ()
    wait(club, 1)
    assert [(p.wallet.name, p.bet) for p in final_round(club, number).players] == [
        ("Ann", 50_00),
        ("Bob", 120_00),
        ("Cat", 50_00),
    ]
    wait(club, 20)
    wait(club, 4)
    club.stack(ALL_PUSH)
    for person in (ANN, BOB, CAT):
        club.do(person, final.bet, final_round(club, number).id, "60")
    assert [each.wallet.name for each in final_round(club, number).players] == ["Bob", "Cat", "Ann"]


def test_finalists_rank_by_stack_then_heats_and_above_the_rest(club):
    club.do(MOD, moderation.configure, {"decks": 1})
    number = in_the_final(club, ANN, BOB, CAT, DAN, EVE, buy_in=101_00, prize=2_00)
    club.stack("T T T 7 8 9")
    club.do(ANN, final.bet, final_round(club, number).id, "500")
    wait(club, 20)
    wait(club, 20)
    assert [(row.name, row.prize) for row in board(club, number).rows] == [
        ("Bob", 254_00),
        ("Ann", 152_00),
        ("Cat", 101_00),
    ]
    assert [club.chips(each) for each in (BOB, ANN, CAT, DAN)] == [1153, 1051, 1000, 899]


def test_with_fewer_than_five_the_winner_takes_all_and_a_tie_goes_to_the_earlier_entry(club):
    number = opened(club, BOB, ANN, CAT, DAN, EVE)
    next_stage(club, number)
    for person in (ANN, BOB, CAT, DAN):
        play_heat(club, person, number, 50, WINS_ON_STAND)
    next_stage(club, number)
    assert [row.prize for row in next_stage(club, number).rows] == [400_00, 0, 0, 0]
    assert (club.chips(BOB), club.chips(EVE), board(club, number).tie_break) == (1300, 1000, True)


def test_with_one_player_it_is_called_off_and_the_houses_prize_is_never_made(club):
    number = in_the_final(club, ANN, prize=5000_00)
    assert (board(club, number).stage, club.work(audit).chips) == (Stage.CALLED_OFF, 1000_00)


def test_a_bar_or_a_break_returns_the_buy_in_during_entry_and_later_forfeits_it(club):
    number = opened(club, ANN, BOB, CAT, DAN)
    club.do(MOD, moderation.bar, DAN, True)
    next_stage(club, number)
    for person in (ANN, BOB, CAT):
        play_heat(club, person, number, 50, WINS_ON_STAND)
    next_stage(club, number)
    club.do(ANN, breaks.start, club.do(ANN, breaks.ask, Length.DAY)[0], Length.DAY)
    with pytest.raises(no.NotInFinal):
        club.do(ANN, final.bet, final_round(club, number).id, "50")
    next_stage(club, number)
    assert [club.chips(each) for each in (ANN, BOB, CAT, DAN)] == [900, 1200, 900, 1000]


@pytest.mark.parametrize("stages_passed", range(3))
def test_a_reset_calls_it_off_first_so_the_pool_hides_no_chips(club, stages_passed):
    number = in_the_final(club, ANN, BOB) if stages_passed == 2 else opened(club, ANN, BOB)
    if stages_passed == 1:
        next_stage(club, number)
        play_heat(club, ANN, number, 50, WINS_ON_STAND, "")
    preview = club.do(MOD, imports.preview_reset)
    assert (preview.tournament, preview.before.total, preview.open_rounds) == (True, 2000_00, 0)
    assert club.do(MOD, imports.reset, preview.ticket).csv.count(b",1000\n") == 2
    report = club.work(audit)
    assert (board(club, number).stage, report.chips, report.open_seats) == (Stage.CALLED_OFF, 2000_00, 0)


def test_deleting_waits_for_the_tournament_and_leaves_its_results_whole(club):
    number = in_the_final(club, ANN, MOD)
    with pytest.raises(no.InTournament):
        club.do(MOD, privacy.ask_to_delete)
    club.do(club.request(EVE, manager=True), stages.next_stage, number, Stage.FINAL)
    (held,) = json.loads(club.work(privacy.download, SERVER, MOD.user, 10**6)[1])["tournaments"]
    assert (held["place"], len(held["rounds"])) == (2, 1)

    club.do(MOD, privacy.delete, club.do(MOD, privacy.ask_to_delete))

    everything = "\n".join(club.db.iterdump())
    assert str(MOD.user) not in everything and "'Mod'" not in everything
    assert [row.name for row in board(club, number).rows] == ["Ann", None]
    assert len(list(records.every(club.db))) == 2


@pytest.mark.parametrize(
    "tampering",
    [
        "UPDATE entrants SET prize = 1 WHERE place = 2",
        "UPDATE tournaments SET prize = 5",
        "UPDATE tournaments SET stage = 'called_off'",
    ],
)
def test_the_audit_notices_a_buy_in_or_a_prize_that_is_out_of_place(club, tampering):
    next_stage(club, in_the_final(club, ANN, BOB))
    club.db.execute("BEGIN")
    club.db.execute(tampering)
    assert {type(finding) for finding in club.findings()} == {WrongEntry}
    club.db.rollback()


def test_play_does_not_take_the_final_table_into_a_private_message(club):
    number = in_the_final(club, ANN, BOB)
    club.stack(ALL_PUSH)
    wait(club, 20)
    assert club.do(ANN, heats.resume, number).running is False


def test_the_heats_wait_while_their_board_cannot_be_shown(club):
    number = opened(club, ANN)
    next_stage(club, number)
    wait(club, 300)
    for _ in range(2):
        club.work(stages.board_lost, number)
        wait(club, 3600)
    club.work(stages.board_shown, number, Stage.HEATS, 1)
    wait(club, 599)
    assert board(club, number).stage is Stage.HEATS
    wait(club, 1)
    assert board(club, number).stage is Stage.CALLED_OFF


def test_a_button_in_the_final_bets_the_whole_stack_if_that_is_less(club):
    number = in_the_final(club, ANN, BOB, final_hands=3)
    for _ in range(2):
        club.stack("T T T 7 7 9")
        for person in (ANN, BOB):
            club.do(person, final.bet, final_round(club, number).id, "485")
        wait(club, 20)
        wait(club, 4)
    assert club.do(ANN, final.bet, final_round(club, number).id, 50_00).to_confirm == 30_00


def test_a_break_warns_of_a_forfeit_only_once_a_hand_has_been_played(club):
    number = opened(club, ANN)
    assert not club.do(ANN, entry.would_forfeit)
    next_stage(club, number)
    play_heat(club, ANN, number, 50, WINS_ON_STAND)
    assert (club.do(ANN, entry.would_forfeit), club.do(BOB, entry.would_forfeit)) == (True, False)


def play_final_round(club, number, shoe, bets):
    """Everyone stands by the clock."""
    club.stack(shoe)
    for person, amount in bets.items():
        club.do(person, final.bet, final_round(club, number).id, str(amount))
    wait(club, 20)
    wait(club, 4)


def test_a_final_ends_when_one_player_is_left_and_the_rest_rank_by_how_long_they_lasted(club):
    number = in_the_final(club, ANN, BOB, CAT, final_hands=10)
    play_final_round(club, number, "T T T T 7 9 9 9", {ANN: 500, BOB: 50, CAT: 50})
    play_final_round(club, number, "T T T T 9 9 7 9", {ANN: 500, BOB: 50, CAT: 50})
    play_final_round(club, number, "T T T 9 7 9", {BOB: 500, CAT: 50})
    play_final_round(club, number, "T T T 7 9 9", {BOB: 500, CAT: 50})
    result = board(club, number)
    assert (result.stage, result.number, result.tie_break) == (Stage.OVER, 4, False)
    assert [(row.name, row.chips) for row in result.rows] == [("Cat", 1000_00), ("Bob", 0), ("Ann", 0)]


def test_a_result_stays_for_four_seconds_but_the_last_is_followed_at_once(club):
    number = in_the_final(club, ANN, BOB, final_hands=2)
    for waits, reached in [((20, 20, 3.9), (Stage.FINAL, 1)), ((0.1, 20, 20), (Stage.OVER, 2))]:
        club.stack(ALL_PUSH)
        for seconds in waits:
            wait(club, seconds)
        assert (board(club, number).stage, board(club, number).number) == reached


def test_a_moderator_who_has_entered_ends_only_what_gains_them_nothing(club):
    number = opened(club, MOD, ANN)
    next_stage(club, number)
    play_heat(club, MOD, number, 500, WINS_ON_STAND)
    for _ in ("before her hand", "while it is open"):
        with pytest.raises(no.PlayingInIt):
            next_stage(club, number)
        hand = club.do(ANN, heats.resume, number)
        hand = hand if hasattr(hand, "game") else play_heat(club, ANN, number, 50, WINS_ON_STAND, "")
    club.press(ANN, hand, "stand")
    assert next_stage(club, number).stage is Stage.FINAL
    with pytest.raises(no.PlayingInIt):
        next_stage(club, number)


@pytest.mark.parametrize("way", ["bar", "reset"])
@pytest.mark.parametrize("has_entered", [True, False])
def test_a_moderator_who_has_entered_cannot_put_a_rival_out(club, way, has_entered):
    number = opened(club, ANN, BOB, *[MOD] * has_entered)
    next_stage(club, number)
    play_heat(club, ANN, number, 500, WINS_ON_STAND)
    if way == "bar":
        club.do(MOD, moderation.bar, ANN, True)
    else:
        preview = club.do(MOD, imports.preview_reset, ANN.user)
        assert preview.tournament is not has_entered
        club.do(MOD, imports.reset, preview.ticket, ANN.user)
    assert (ANN.user in [each.user for each in tournaments.leaders(club.db, number)]) is has_entered


def test_every_entrant_is_called_once_to_the_heats_and_only_finalists_to_the_final(club):
    crowd = [Person(100 + each, "Guest") for each in range(2 * calls.AT_ONCE + 1)]
    number = opened(club, *crowd)

    def called():
        posts = []
        while summons := club.work(calls.next_summons, number):
            posts.append([each.user for each in summons.entrants])
            club.work(calls.sent, summons)
        return posts

    assert called() == []
    next_stage(club, number)
    posts = called()
    assert (len(posts), [user for post in posts for user in post]) == (3, [each.user for each in crowd])
    club.do(ANN, entry.enter, number)
    assert called() == []
    for person in (crowd[5], ANN):
        play_heat(club, person, number, 50, WINS_ON_STAND)
    next_stage(club, number)
    assert called() == [[crowd[5].user, ANN.user]]


@pytest.mark.parametrize(("leavers", "champion"), [({ANN.user}, "Bob"), (None, "Ann")])
def test_a_leavers_place_goes_to_the_next_but_silence_from_discord_costs_nobody_a_prize(
    club, leavers, champion
):
    number = in_the_final(club, ANN, BOB, CAT)
    club.delivering = False
    club.do(MOD, stages.next_stage, number, Stage.FINAL)
    with pytest.raises(no.StageHasPassed):
        club.do(MOD, stages.next_stage, number, Stage.FINAL)
    if leavers:
        club.work(endings.strike_off, number, leavers)
    wait(club, endings.ROLL_CALL_SECONDS)
    assert (board(club, number).rows[0].name, board(club, number).rows[0].prize) == (champion, 300_00)


def test_play_shows_a_hand_that_timed_out_before_it_asks_for_the_next_bet(club):
    number = opened(club, ANN, hands=2)
    next_stage(club, number)
    hand = play_heat(club, ANN, number, 50, LOSES_ON_STAND, "")
    wait(club, 120)
    shown = club.do(ANN, heats.resume, number)
    assert (shown.id, shown.seats[0].timed_out, shown.contest.hands_left) == (hand.id, True, 1)


@pytest.mark.parametrize(
    ("minutes", "latecomer", "stage"),
    [(30, None, Stage.FINAL), (31, None, Stage.HEATS), (30, CAT, Stage.HEATS)],
)
def test_short_heats_end_a_minute_after_everyone_has_finished_unless_someone_enters(
    club, minutes, latecomer, stage
):
    number = opened(club, ANN, BOB, minutes=minutes)
    next_stage(club, number)
    for person in (ANN, BOB):
        play_heat(club, person, number, 50, WINS_ON_STAND)
    for seconds in (5, 59):
        wait(club, seconds)
    assert board(club, number).stage is Stage.HEATS
    if latecomer:
        club.do(latecomer, entry.enter, number)
    wait(club, 1)
    assert board(club, number).stage is stage


def test_a_restart_gives_the_finals_next_round_a_new_secret_and_asks_for_its_bets_again(club):
    number = in_the_final(club, ANN, BOB)
    before = final_round(club, number)
    club.do(ANN, final.bet, before.id, "500", "lucky")
    club.work(sealing.reseal)
    club.do(BOB, final.bet, before.id, "60")
    assert (
        final_round(club, number).players == () and final_round(club, number).row.secret != before.row.secret
    )


@pytest.mark.parametrize("heats_begun", [False, True])
def test_a_take_reaches_a_buy_in_that_would_come_back_and_names_one_that_is_in_play(club, heats_begun):
    number = opened(club, ANN, BOB, CAT, buy_in=900_00)
    if heats_begun:
        next_stage(club, number)
    assert club.do(MOD, moderation.take, ANN, "all")[1:] == (-1000_00, 0, 0)
    with pytest.raises(no.NotEntered):
        club.do(ANN, entry.withdraw, number)
    assert club.do(MOD, moderation.take, BOB, "100")[1:] == (-100_00, 0, 900_00)
    if heats_begun:
        play_heat(club, CAT, number, 50, WINS_ON_STAND)
        assert club.do(MOD, moderation.take, CAT, "all")[1:] == (-100_00, 0, 900_00)
