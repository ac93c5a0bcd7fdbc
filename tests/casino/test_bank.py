import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.casino.admin import moderation
from bot.casino.economy import bank, gifts
from bot.casino.players import standings
from bot.model import refusals as no
from bot.model.request import DAY, Person
from bot.store import schema
from bot.store.rankings import Ranking
from tests.support.club import ANN, BOB, CAT, MOD, WINS_ON_STAND, Club


def test_the_daily_comes_once_each_utc_day(club):
    club.do(ANN, bank.claim_daily)
    for jump in (DAY / 2 - 1, -DAY):
        club.clock.now += jump
        with pytest.raises(no.DailySpent):
            club.do(ANN, bank.claim_daily)
    club.clock.now += DAY + 1
    assert club.do(ANN, bank.claim_daily).chips == 2000_00


def test_wallets_belong_to_one_server(club):
    club.do(ANN, bank.claim_daily)
    assert club.do(club.request(ANN, server=2), bank.balance).chips == 1000_00


def test_a_repeated_gift_moves_chips_once(club):
    request = club.request(ANN)
    assert [club.do(request, gifts.give, BOB, "half").amount for _ in range(2)] == [500_00, 500_00]
    assert (club.chips(ANN), club.chips(BOB)) == (500, 1500)


def test_a_gift_leaves_the_hands_alone_and_staked_chips_cannot_be_given(club):
    view = club.play(ANN, 600, WINS_ON_STAND)
    with pytest.raises(no.Unaffordable):
        club.do(ANN, gifts.give, BOB, "401")
    club.do(BOB, gifts.give, ANN, "1")
    club.press(ANN, view, "stand")
    assert club.chips(ANN) == 1601


@pytest.mark.parametrize(
    ("to", "amount", "reason"),
    [
        (ANN, "1", no.GiftToSelf),
        (Person(5, "Robot", bot=True), "1", no.IsABot),
        (BOB, "0.01%", no.NotPositive),
        (BOB, "-5", no.NotPositive),
        (CAT, "11", no.PastBalanceLimit),
    ],
)
def test_refused_gifts(club, to, amount, reason):
    club.do(MOD, moderation.grant, CAT, str(10**12 - 1010))
    with pytest.raises(reason):
        club.do(ANN, gifts.give, to, amount)
    assert club.chips(ANN) == 1000


def test_winnings_are_paid_past_the_limit(club):
    club.do(MOD, moderation.grant, ANN, str(10**12 - 1000))
    club.play(ANN, "max", WINS_ON_STAND, "stand")
    assert club.chips(ANN) == 10**12 + 10**9


def test_top_pages_and_own_rank_agree_through_ties(club):
    people = [Person(n, f"P{n}") for n in range(1, 26)]
    for person in people:
        club.do(MOD, moderation.grant, person, str(person.user % 4 + 1))
    pages = [club.do(ANN, standings.top, Ranking.BALANCE, number).page for number in range(3)]
    listed = [row for page in pages for row in page.rows]
    assert [page.more for page in pages] == [True, True, False]
    assert [row.user for row in listed] == sorted(range(1, 26), key=lambda user: -(user % 4))
    assert [club.do(Person(row.user, ""), standings.top, Ranking.BALANCE).own for row in listed] == listed


@given(st.lists(st.tuples(st.permutations([ANN, BOB, CAT]), st.integers(-5, 1500))))
def test_gifts_neither_make_nor_lose_a_chip(tries):
    club, held = Club(schema.in_memory()), dict.fromkeys([ANN, BOB, CAT], 1000)
    for (giver, receiver, _), amount in tries:
        if 0 < amount <= held[giver]:
            club.do(giver, gifts.give, receiver, str(amount))
            held[giver] -= amount
            held[receiver] += amount
        else:
            with pytest.raises(no.Refusal):
                club.do(giver, gifts.give, receiver, str(amount))
    assert {person: club.chips(person) for person in held} == held
    assert club.findings() == []
    club.db.close()
