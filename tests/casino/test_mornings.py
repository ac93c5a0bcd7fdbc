import pytest

from bot.casino import agenda
from bot.casino.admin import moderation, scheduling
from bot.casino.admin.scheduling import Choices
from bot.casino.contests import series
from bot.casino.play import solo
from bot.casino.players import breaks, mornings
from bot.casino.players.breaks import Length
from bot.casino.receipts import Ticket
from bot.model.periods import date_of
from bot.model.request import Person
from bot.screens.language import ENGLISH
from bot.screens.players import morning_post
from bot.store import timers
from tests.casino.test_puzzle import play
from tests.casino.test_zones import NEW_YORK, local
from tests.support.club import ANN, BOB, CAT, CHANNEL, LOSES_ON_STAND, MOD, SERVER, WINS_ON_STAND
from tests.support.mornings import send_post


@pytest.fixture(autouse=True)
def first_post(club, values):
    club.house.values[values.variant] = values
    club.clock.now = local("2027-03-10 07:00")
    return choose(club, zone=NEW_YORK, channel=CHANNEL)


def choose(club, **chosen):
    club.do(MOD, scheduling.choose, Choices(**chosen))
    return send_post(club)


def post_at(club, moment, *, restart=False):
    club.clock.now = local(f"2027-{moment}")
    if restart:
        club.work(agenda.reopen)
    club.do_due_work()
    return send_post(club)


def win(club, person, chips):
    club.play(person, chips, WINS_ON_STAND, "stand")


def shown(told):
    return morning_post.post(ENGLISH, told, True).text


def test_it_posts_at_once_and_then_at_nine_across_the_change_of_clocks(club, first_post):
    assert str(date_of(first_post.day)) == "2027-03-10"
    assert post_at(club, "03-10 09:00") is None
    for day in range(11, 16):
        win(club, ANN, day)
        assert post_at(club, f"03-{day} 08:59") is None
        assert post_at(club, f"03-{day} 09:00").win.net == day * 100
        assert post_at(club, f"03-{day} 09:01", restart=True) is None
    assert [each.due for each in timers.due(club.db, 2e9)] == [local("2027-03-16 09:00")]


def test_a_channel_gets_one_post_a_day_however_often_it_is_chosen(club):
    assert [choose(club, channel=each) for each in (CHANNEL, 0, CHANNEL)] == [None] * 3
    assert choose(club, channel=CHANNEL + 1)
    win(club, ANN, 10)
    choose(club, channel=0)
    assert post_at(club, "03-11 09:00") is None


def test_a_channel_that_is_chosen_while_a_post_is_under_way_gets_its_own(club):
    win(club, ANN, 10)
    club.clock.now = local("2027-03-11 09:00")
    club.do_due_work()
    under_way = club.work(mornings.due, SERVER)
    club.do(MOD, scheduling.choose, Choices(channel=CHANNEL + 1))
    club.work(mornings.done, *under_way)
    assert send_post(club) and not send_post(club)


def test_a_quiet_day_brings_no_post_and_costs_nobody_their_honour(club):
    win(club, ANN, 10)
    assert post_at(club, "03-11 09:00").seasons == []
    assert [post_at(club, f"03-{day} 09:00") for day in range(12, 17)] == [None] * 5
    play(club, BOB, "00000")
    assert "Last week's best\n💰 Winnings: **Ann**, +10" in shown(post_at(club, "03-17 09:00"))
    win(club, ANN, 10)
    assert post_at(club, "03-18 09:00").seasons == []


def test_after_an_absence_there_is_todays_post_and_not_before_nine(club):
    win(club, ANN, 10)
    assert post_at(club, "03-13 03:00", restart=True) is None
    told = post_at(club, "03-13 15:00", restart=True)
    assert (str(date_of(told.day)), told.win, send_post(club)) == ("2027-03-13", None, None)


def test_a_clock_that_was_months_ahead_does_not_end_the_posts(club):
    post_at(club, "12-01 12:00", restart=True)
    post_at(club, "03-10 08:00", restart=True)
    win(club, ANN, 10)
    assert post_at(club, "03-11 09:00").win.name == "Ann"


@pytest.mark.parametrize(
    ("shoe", "moves", "words"),
    [
        (WINS_ON_STAND, "stand", "won **100 chips** in one round"),
        ("A 9 K 7", "", "won **150 chips** with a blackjack"),
        ("5 6 6 K Q 9", "double", "won **200 chips** on a double"),
        ("9 7 9 K T T", "split stand stand", "won **200 chips** on a split"),
        ("8 6 8 K 3 9 J Q", "split double stand", "split, doubled and won **300 chips**"),
    ],
)
def test_the_best_win_is_yesterdays_best_in_public(club, shoe, moves, words):
    win(club, ANN, 900)
    post_at(club, "03-11 09:00")
    win(club, BOB, 20)
    club.play(ANN, 100, shoe, moves)
    win(club, ANN, 30)
    club.stack(WINS_ON_STAND)
    club.press(CAT, club.do(CAT, solo.bet, "800", None, True), "stand")
    club.clock.now = local("2027-03-12 00:00")
    win(club, BOB, 700)
    assert f"Yesterday **Ann** {words}." in shown(post_at(club, "03-12 09:00"))


def test_the_servers_streak_counts_days_on_which_anybody_solved_it(club):
    streaks = []
    for day, solver in enumerate([ANN, BOB, CAT, None, ANN], start=11):
        play(club, solver or ANN, "10101" if solver else "11")
        win(club, ANN, 1)
        streaks.append(post_at(club, f"03-{day} 09:00").streak)
    assert streaks == [1, 2, 3, 0, 1]


def test_it_names_nobody_on_a_break_or_barred(club):
    post_at(club, "03-14 09:00")
    others = [Person(number, f"Guest{number}") for number in (1, 2)]
    for chips, person in enumerate([*others, CAT, BOB, ANN], start=1):
        win(club, person, chips)
        play(club, person, "11111")
    club.do(ANN, breaks.start, Ticket(1, 2**40), Length.WEEK)
    club.do(MOD, moderation.bar, BOB, True)
    text = shown(post_at(club, "03-15 09:00"))
    assert "Ann" not in text and "Bob" not in text and "Winnings" not in text
    assert "**Cat** won **3 chips**" in text and "right: **Guest1**, **Guest2** and 2 others" in text


def test_monday_and_the_first_honour_winnings_accuracy_and_the_puzzle(club):
    post_at(club, "10-31 09:00")
    win(club, ANN, 500)
    for _ in range(50):
        club.play(BOB, 1, LOSES_ON_STAND, "stand")
    play(club, CAT, "11110")
    play(club, ANN, "11100")
    honours = "💰 Winnings: **Ann**, +500\n🎯 Accuracy: **Bob**, 100.0%\n🧩 Puzzle: **Cat**, 4 right answers"
    text = shown(post_at(club, "11-01 09:00"))
    assert text.endswith(f"### Last week's best\n{honours}\n### Last month's best\n{honours}")


def test_a_tournament_is_small_print_until_its_day(club):
    club.do(MOD, series.begin, {}, "Friday 20:00", series.Repeat.WEEKLY)
    start = int(local("2027-03-12 20:00"))
    win(club, ANN, 10)
    thursday = morning_post.post(ENGLISH, post_at(club, "03-11 09:00"), True)
    assert thursday.footer == f"Next tournament: <t:{start}:F> in <#{CHANNEL}>"
    win(club, ANN, 10)
    assert f"**Tournament today** at <t:{start}:t>" in shown(post_at(club, "03-12 09:00"))


def test_a_calendar_that_is_set_up_on_an_american_evening_goes_by_the_wall_clock(club):
    choose(club, zone="UTC", channel=0)
    club.clock.now = local("2027-03-17 21:00")  # already Thursday in UTC
    assert "Wednesday at the tables" in shown(choose(club, zone=NEW_YORK, channel=CHANNEL))
    win(club, ANN, 10)
    assert "Thursday at the tables" in shown(post_at(club, "03-18 09:00"))


def test_a_move_west_brings_no_morning_twice(club):
    win(club, ANN, 10)
    choose(club, zone="Tokyo")
    assert "Thursday" in shown(post_at(club, "03-10 19:00"))
    assert choose(club, zone=NEW_YORK) is None
    assert [post_at(club, moment) for moment in ("03-10 19:01", "03-11 09:00")] == [None, None]
    win(club, ANN, 10)
    assert "Friday" in shown(post_at(club, "03-12 09:00"))
