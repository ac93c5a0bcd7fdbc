import json
from random import Random

import pytest

from bot.casino.admin import moderation
from bot.casino.drill import lessons
from bot.casino.economy import bank, gifts
from bot.casino.economy.drill_pay import Unpaid
from bot.casino.play import solo, tables, views
from bot.casino.players import breaks, privacy
from bot.casino.transaction import Transaction
from bot.coach.grading import follow_chart, worth
from bot.engine.rules import Rules
from bot.model.refusals import OutOfChips
from bot.model.request import DAY
from bot.screens.economy import wallet
from bot.screens.language import ENGLISH
from bot.store import restrictions
from tests.casino.test_tournaments import opened
from tests.support.club import ANN, BOB, LOSES_ON_STAND, MOD, SERVER, WINS_ON_STAND


@pytest.fixture
def coached(club, values):
    club.house.values[values.variant] = values
    return club


@pytest.fixture
def broke(coached):
    go_broke(coached)
    return coached


def go_broke(club):
    club.play(ANN, "all", LOSES_ON_STAND, "stand")


def answer(club, times=1, *, right=True, **details):
    [table] = club.house.values.values()
    for _ in range(times):
        asked = club.do(ANN, lessons.resume)
        move = (
            follow_chart(table, Rules(), asked.spot).played if right else list(worth(table, asked.spot))[-1]
        )
        lesson = club.do(club.request(ANN, **details), lessons.answer, asked.drill.answered, move)
    return lesson


def test_playing_by_the_chart_scores_every_hand_and_pays_nobody_who_has_chips(coached):
    lesson = answer(coached, 300)
    assert (lesson.drill.correct, lesson.drill.earned, lesson.offer, coached.chips(ANN)) == (
        300,
        0,
        None,
        1000,
    )


def test_the_tenth_right_answer_pays_a_tenth_of_the_daily(broke):
    answer(broke, 9)
    assert (answer(broke, right=False).drill.earned, broke.chips(ANN)) == (9, 0)
    lesson = answer(broke)
    assert (lesson.paid, lesson.back_in_play, broke.chips(ANN)) == (50_00, True, 50)
    assert (answer(broke, 10).paid, broke.chips(ANN)) == (0, 50)


def test_a_repeated_press_pays_once(broke):
    broke.do(MOD, moderation.configure, {"min_bet": 200_00})
    lesson = answer(broke, 10)
    for _ in range(10):
        assert broke.do(ANN, lessons.answer, 9, lesson.mark.verdict.played).paid == 0
    assert (lesson.back_in_play, broke.do(ANN, lessons.resume).drill.earned, broke.chips(ANN)) == (
        False,
        0,
        50,
    )


def test_it_pays_five_times_a_day_even_if_a_press_from_yesterday_comes_late(broke):
    for _ in range(5):
        assert answer(broke, 10).paid
        go_broke(broke)
    assert answer(broke, 10).offer.unpaid is Unpaid.DAY_LIMIT
    answer(broke, 10, at=broke.clock.now - DAY)
    assert broke.chips(ANN) == 0
    broke.clock.now += DAY
    assert (answer(broke, 9).paid, answer(broke).paid) == (0, 50_00)


@pytest.mark.parametrize(
    "stake",
    [lambda club: club.play(ANN, "all", WINS_ON_STAND), lambda club: club.do(ANN, tables.open_lobby, "all")],
)
def test_chips_on_the_table_are_still_chips(coached, stake):
    stake(coached)
    before = coached.chips(ANN)
    assert (answer(coached, 10).offer, coached.chips(ANN)) == (None, before)


def test_it_follows_the_dailys_switch(broke):
    answer(broke, 9)
    broke.do(MOD, moderation.configure, {"daily_chips": 0})
    assert (answer(broke, 10).offer, broke.chips(ANN)) == (None, 0)


def test_it_pays_nobody_on_a_break(broke):
    answer(broke, 9)
    broke.do(ANN, breaks.start, broke.do(ANN, breaks.ask, breaks.Length.DAY)[0], breaks.Length.DAY)
    assert (answer(broke, 10).offer.unpaid, broke.chips(ANN)) == (Unpaid.ON_BREAK, 0)
    broke.clock.now += DAY
    assert answer(broke).paid


def test_it_pays_nobody_who_is_barred(broke):
    restrictions.save(broke.db, SERVER, ANN.user, restrictions.Restriction(barred=True))
    assert (answer(broke, 10).offer.unpaid, broke.chips(ANN)) == (Unpaid.BARRED, 0)


def test_it_pays_from_the_day_after_a_deletion(broke):
    broke.do(ANN, privacy.delete, broke.do(ANN, privacy.ask_to_delete))
    lesson = answer(broke, 10)
    assert (lesson.offer.unpaid, broke.chips(ANN)) == (Unpaid.JUST_BACK, 0)
    broke.clock.now = lesson.offer.next_day
    assert answer(broke, 10).paid


def test_the_download_has_the_drills_pay(broke):
    answer(broke, 10)
    go_broke(broke)
    answer(broke, 3)
    held = json.loads(broke.work(privacy.download, SERVER, ANN.user, 10**6)[1])
    day = broke.do(ANN, Transaction.today)
    assert held["drill"].items() >= {"earned": 3, "paid_day": day, "paid_times": 1}.items()
    assert [entry["chips"] for entry in held["ledger"] if entry["kind"] == "drill"] == ["50"]


@pytest.mark.parametrize("seed", range(3))
def test_whatever_a_player_does_the_pay_keeps_its_bounds(broke, seed):
    rng, right_while_broke, paid_on = Random(seed), 0, []
    for _ in range(900):
        roll, chips = rng.random(), broke.chips(ANN)
        if roll < 0.005:
            broke.clock.now += rng.uniform(0, DAY)
        elif roll < 0.15 and chips:
            go_broke(broke) if roll < 0.1 else broke.do(ANN, gifts.give, BOB, "all")
        else:
            lesson = answer(broke, right=roll < 0.9)
            right_while_broke += not chips and lesson.mark.right
            assert broke.do(ANN, bank.balance).chips == chips * 100 + lesson.paid
            if lesson.paid:
                assert (chips, lesson.paid, right_while_broke >= 10) == (0, 50_00, True)
                right_while_broke = 0
                paid_on.append(broke.do(ANN, Transaction.today))
    assert max(map(paid_on.count, paid_on)) == 5
    assert len(set(paid_on)) > 1


def use_up_the_day(club):
    for _ in range(5):
        answer(club, 10)
        go_broke(club)


def hold_a_buy_in(club):
    club.do(MOD, moderation.grant, ANN, "100")
    opened(club, ANN)


def restrict(**fields):
    return lambda club: restrictions.save(club.db, SERVER, ANN.user, restrictions.Restriction(**fields))


@pytest.mark.parametrize(
    "obstacle", [restrict(barred=True), restrict(break_until=2**40), use_up_the_day, hold_a_buy_in]
)
def test_pay_is_promised_only_while_it_would_be_paid(coached, obstacle):
    def promises():
        daily = coached.do(ANN, views.present, lost.id).daily
        held = wallet.balance(ENGLISH, coached.do(ANN, bank.balance))
        return (
            "drill pays" in wallet.out_of_chips(ENGLISH, daily),
            wallet.refill_buttons(ENGLISH, daily)[-1].label,
            "drill earn" in held.text,
            any(button.label == "Earn chips" for row in held.rows for button in row),
        )

    coached.do(ANN, bank.claim_daily)
    lost = coached.play(ANN, "all", LOSES_ON_STAND, "stand")
    assert promises() == (True, "Earn chips", True, True)
    with pytest.raises(OutOfChips) as refused:
        coached.do(ANN, solo.bet, "5")
    assert refused.value.daily.drill_pays
    obstacle(coached)
    assert promises() == (False, "Practise", False, False)


def test_no_pay_is_promised_on_the_day_of_a_deletion(broke):
    broke.do(ANN, privacy.delete, broke.do(ANN, privacy.ask_to_delete))
    assert broke.do(ANN, bank.balance).daily.drill_pay == 0
    with pytest.raises(OutOfChips) as refused:
        go_broke(broke)
    assert refused.value.daily.drill_pay == 0
