import pytest

from bot.casino.admin import moderation
from bot.casino.economy import bank
from bot.casino.play import clocks, proofs, solo
from bot.casino.players import standings
from bot.engine.rules import Move
from bot.engine.shuffle import commitment
from bot.model import refusals as no
from bot.model.request import DAY
from bot.store.encoding import round_name
from tests.support.club import ANN, BOB, LOSES_ON_STAND, MOD, WINS_ON_STAND


def test_eights_split_with_one_doubled_take_1000_to_1300(club):
    view = club.play(ANN, 100, "8 6 8 T 3 T T T", "split double")
    assert club.do(ANN, bank.balance)[:2] == (700_00, 300_00)
    club.press(ANN, view, "stand")
    assert club.chips(ANN) == 1300


def test_a_blackjack_on_5_pays_7_50_at_the_deal(club):
    club.play(ANN, 5, "A 9 K 7")
    assert club.chips(ANN) == 1007.5


def test_players_have_rounds_of_their_own(club):
    ann, bob = club.play(ANN, 10, WINS_ON_STAND), club.play(BOB, 20, LOSES_ON_STAND)
    club.press(BOB, bob, "stand")
    club.press(ANN, ann, "stand")
    assert (club.chips(ANN), club.chips(BOB)) == (1010, 980)


def test_a_second_bet_shows_the_open_hand_and_stakes_nothing(club):
    first = club.play(ANN, 10, WINS_ON_STAND)
    assert club.do(ANN, solo.bet, "nonsense").game.id == first.game.id
    assert club.chips(ANN) == 990


def test_a_repeated_bet_stakes_nothing_even_after_the_round(club):
    club.stack(WINS_ON_STAND)
    request = club.request(ANN)
    finished = club.press(ANN, club.do(request, solo.bet, "10"), "stand")
    assert club.do(request, solo.bet, "10").game.id == finished.game.id
    assert club.chips(ANN) == 1010


def test_a_press_on_an_old_step_draws_no_card(club):
    seen = club.play(ANN, 10, "2 9 3 8 4 5")
    club.press(ANN, seen, "hit")
    assert club.press(ANN, seen, "hit").game.round.seats[0].moves == (Move.HIT,)


def test_only_the_player_may_press(club):
    view = club.play(ANN, 10, WINS_ON_STAND)
    with pytest.raises(no.NotYourHand):
        club.press(BOB, view, "stand")
    with pytest.raises(no.UnknownRound):
        club.do(club.request(ANN, server=2), solo.play, view.game.id, 0, Move.STAND)


def test_a_move_that_cannot_be_paid_is_not_offered_or_taken(club):
    view = club.play(ANN, 600, "8 6 8 T")
    assert view.game.affordable_moves(0) == (Move.HIT, Move.STAND, Move.SURRENDER)
    with pytest.raises(no.MoveUnaffordable):
        club.press(ANN, view, "split")


def test_insurance_is_declined_for_a_player_who_cannot_pay(club):
    game = club.play(ANN, "all", "T A 9 7").game
    assert game.round.seats[0].moves == (Move.DECLINE,)
    assert not game.timed_out(0)


@pytest.mark.parametrize(
    ("typed", "reason", "values"),
    [
        ("9", no.UnderMinimum, {"least": 10_00}),
        ("0.1%", no.UnderMinimum, {"least": 10_00}),
        ("501", no.OverMaximum, {"most": 500_00}),
        ("all", no.OverMaximum, {"most": 500_00}),
    ],
)
def test_bets_keep_to_the_limits(club, typed, reason, values):
    club.do(MOD, moderation.configure, {"min_bet": 10_00, "max_bet": 500_00})
    with pytest.raises(reason) as refused:
        club.do(ANN, solo.bet, typed)
    assert vars(refused.value) == values
    assert club.chips(ANN) == 1000


@pytest.mark.parametrize("seed", ["", "x" * 65, "café", "two\nlines"])
def test_a_bad_seed_stakes_nothing(club, seed):
    with pytest.raises(no.BadSeed):
        club.do(ANN, solo.bet, "10", seed)
    assert club.chips(ANN) == 1000


def test_again_starts_one_round_however_often_it_is_pressed(club):
    done = club.play(ANN, 10, "5 9 6 8 T", "double")
    club.stack(WINS_ON_STAND)
    first, second = (club.do(ANN, solo.again, done.game.id, 2) for _ in range(2))
    assert (first.game.players[0].bet, second.game.id) == (20_00, first.game.id)
    assert club.chips(ANN) == 1000


def test_an_old_button_shows_the_hand_that_replaced_its_round(club):
    seen = club.play(ANN, 10, WINS_ON_STAND)
    club.press(ANN, seen, "stand")
    club.stack(WINS_ON_STAND)
    following = club.do(ANN, solo.again, seen.game.id, 1)
    assert club.press(ANN, seen, "stand").game.row == following.game.row


def test_an_idle_hand_declines_stands_and_settles_once(club):
    view = club.play(ANN, 10, "T A T 8")
    club.clock.now += 119
    assert club.due_rounds() == []
    club.clock.now += 1
    for _ in range(2):
        club.work(clocks.expire, view.game.id)
    game = club.press(ANN, view, "insure").game
    assert game.round.seats[0].moves == (Move.DECLINE, Move.STAND)
    assert game.timed_out(0)
    assert club.chips(ANN) == 1010


@pytest.mark.parametrize(
    ("shoe", "moves"),
    [
        ("2 T 3 9 6 A", "hit hit stand"),
        ("A T 6 9 A", "hit stand"),
        ("A T 7 9", "stand"),
        ("T T 2 9", "stand"),
    ],
)
def test_an_idle_hand_hits_a_hard_11_or_less_and_a_soft_17_or_less(club, shoe, moves):
    view = club.play(ANN, 10, shoe)
    club.clock.now += 120
    club.work(clocks.expire, view.id)
    assert list(club.do(ANN, proofs.prove).record.seats[0].moves) == moves.split()


def test_a_restart_gives_a_hand_its_full_time_again(club):
    view = club.play(ANN, 10, WINS_ON_STAND)
    club.clock.now += 5000
    club.work(clocks.reopen)
    club.clock.now += 119
    assert club.due_rounds() == []
    club.clock.now += 1
    assert club.due_rounds() == [view.game.id]


def test_an_open_round_keeps_its_rules(club):
    view = club.play(ANN, 10, "T 6 8 A 4")
    club.do(MOD, moderation.configure, {"soft17": "hit"})
    club.press(ANN, view, "stand")
    assert club.chips(ANN) == 1010


def test_a_player_out_of_chips_is_offered_the_daily_or_told_when(club):
    club.play(ANN, "all", LOSES_ON_STAND, "stand")
    with pytest.raises(no.OutOfChips) as broke:
        club.do(ANN, solo.bet, "5")
    assert broke.value.daily.ready
    club.do(ANN, bank.claim_daily)
    club.play(ANN, "all", LOSES_ON_STAND, "stand")
    with pytest.raises(no.OutOfChips) as broke:
        club.do(ANN, solo.bet, "5")
    assert broke.value.daily.due_at == club.clock.now + DAY / 2


def test_stats_count_each_round(club):
    for amount, shoe, moves in [
        (10, WINS_ON_STAND, "stand"),
        (10, "T T T T", "stand"),
        (40, "A 9 K 7", ""),
        (10, "5 T 6 T 2", "double"),
    ]:
        club.play(ANN, amount, shoe, moves)
    stats = club.do(ANN, standings.standing, ANN).stats
    assert (stats.rounds, stats.wins, stats.losses, stats.pushes, stats.blackjacks) == (4, 2, 1, 1, 1)
    assert (stats.staked, stats.won, stats.best_win) == (80_00, 50_00, 60_00)
    assert (stats.streak, stats.best_streak, stats.worst_streak) == (-1, 2, 1)


def test_the_commitment_shown_before_a_first_bet_is_the_one_that_deals(club):
    with pytest.raises(no.NoRoundsYet) as promised:
        club.do(ANN, proofs.prove)
    first = club.play(ANN, 10, WINS_ON_STAND, "stand")
    proof = club.do(ANN, proofs.prove)
    assert (proof.record.commitment, proof.wrong) == (promised.value.commitment, [])
    second = club.play(ANN, 10, WINS_ON_STAND)
    assert commitment(second.game.row.secret) == proof.next_commitment
    assert second.game.row.secret != first.game.row.secret


def test_only_this_servers_finished_rounds_are_proved(club):
    view = club.play(ANN, 10, WINS_ON_STAND)
    name = round_name(view.game.id)
    with pytest.raises(no.UnfinishedRound):
        club.do(BOB, proofs.prove, name)
    club.press(ANN, view, "stand")
    assert club.do(BOB, proofs.prove, f" Round `{name.upper()}` ").record.id == name
    for request, typed in [
        (club.request(ANN, server=2), name),
        (ANN, "abc"),
        (ANN, "f" * 40),
        (ANN, "'; --"),
    ]:
        with pytest.raises(no.UnknownRound):
            club.do(request, proofs.prove, typed)


def test_showing_a_hand_again_renews_its_time_but_not_for_ever(club):
    club.play(ANN, 10, WINS_ON_STAND)
    began = club.clock.now
    while not club.due_rounds():
        club.do(ANN, solo.bet, "1")
        club.clock.now += 100
    assert club.clock.now - began == 600
