"""The ledger of a whole server, and its filters."""

import pytest

from bot.casino import receipts
from bot.casino.admin import imports, moderation, statements
from bot.casino.admin.statements import Filter
from bot.casino.contests import entry, stages
from bot.casino.economy import bank, gifts
from bot.casino.players import privacy
from bot.model.request import Person
from bot.screens.admin import ledger_page
from bot.screens.language import ENGLISH
from bot.store.ledger import Kind
from tests.casino.test_duels import BOTH_PUSH, play_out, started
from tests.support.club import ANN, BOB, CAT, MOD, WINS_ON_STAND, readable


@pytest.fixture
def busy(club):
    club.do(MOD, bank.balance)
    club.do(MOD, moderation.grant, ANN, "5k", "Oops")
    club.do(ANN, gifts.give, BOB, "4k")
    club.play(BOB, 10, WINS_ON_STAND, "stand")
    club.do(BOB, gifts.give, CAT, "3k")
    club.do(CAT, bank.claim_daily)
    club.do(CAT, entry.enter, club.do(MOD, stages.open_or_show, {})[0].id)
    club.do(club.request(ANN, server=2), gifts.give, BOB, "1")
    club.do(club.request(ANN, server=2), bank.claim_daily)
    return club


def rows(club, only=None):
    text = ledger_page.of_server(ENGLISH, club.do(MOD, statements.of_server, 0, only)).text
    return [line for line in readable(text).splitlines()[1:] if not line.startswith("<t:")]


def test_a_wrong_grant_is_followed_through_its_gifts(busy):
    assert rows(busy) == [
        "@Cat +3,000 · Gift from @Bob",
        "@Bob +4,000 · Gift from @Ann",
        "@Ann +5,000 · Granted by @Mod",
        "“Oops”",
    ]
    own = busy.do(MOD, statements.of_member, BOB.user, 0, Filter.GIFT)
    assert [each.amount for each in own.page.rows] == [-3000_00, 4000_00]


@pytest.mark.parametrize(
    ("only", "shown"),
    [
        (Filter.GRANT, ["@Ann +5,000 · Granted by @Mod", "“Oops”"]),
        (Filter.DAILY, ["@Cat +500 · Daily chips"]),
        (Filter.ROUND, ["@Bob +20 · Paid out", "@Bob −10 · Bet placed"]),
        (Filter.TOURNAMENT, ["@Cat −100 · Tournament buy-in"]),
        (Filter.TAKE, ["There is nothing to show."]),
    ],
)
def test_a_filter_shows_its_kind_in_this_server(busy, only, shown):
    assert rows(busy, only) == shown


def test_an_import_takes_one_line(busy):
    busy.do(MOD, imports.apply_import, receipts.Ticket(1, 2**40), f'{{"{ANN.user}":1,"{BOB.user}":2}}')
    assert rows(busy)[:2] == ["**2 wallets** · Imported by @Mod", "@Cat +3,000 · Gift from @Bob"]


def test_every_kind_that_reaches_a_member_has_a_filter():
    assert {kind for only in ledger_page.FILTER_TEXT for kind in only.kinds} == {*Kind} - {
        Kind.HOUSE_PRIZE,
        Kind.STACK,
    }


def opening(club, person, only=None):
    shown = ledger_page.of_member(ENGLISH, club.do(MOD, statements.of_member, person.user, 0, only))
    return readable(shown.text).rsplit("\n\n", 1)[0].splitlines()[1:]


def test_a_members_ledger_opens_with_totals_by_gift_and_duel(club):
    for giver, receiver, amount in [(BOB, ANN, "5"), (CAT, ANN, "50"), (CAT, ANN, "1"), (ANN, CAT, "7")]:
        club.do(giver, gifts.give, receiver, amount)
    club.do(MOD, moderation.grant, ANN, "9k")
    club.do(club.request(BOB, server=2), gifts.give, ANN, "1")
    play_out(club, started(club))
    play_out(club, started(club), BOTH_PUSH)
    assert opening(club, ANN) == [
        "In, by gift or duel: **156**",
        "- @Bob · 105",
        "- @Cat · 51",
        "",
        "Out, by gift or duel: **7**",
        "- @Cat · 7",
    ]
    assert opening(club, BOB) == ["Out, by gift or duel: **105**", "- @Ann · 105"]
    club.do(BOB, privacy.delete, club.do(BOB, privacy.ask_to_delete))
    assert opening(club, ANN)[1:3] == ["- @Cat · 51", "- 1 member who deleted their data · 105"]


def test_a_ring_of_alts_is_told_apart_and_counted_whole(club):
    alts = [Person(10**17 + number, "Ann") for number in range(12)]
    for alt in alts:
        club.do(alt, gifts.give, ANN, "400")
        club.do(alt, gifts.give, ANN, "all")
    for alt in alts[:3]:
        club.do(alt, privacy.delete, club.do(alt, privacy.ask_to_delete))
    named, gone = (
        [f"- <@{alt.user}> · 1,000" for alt in alts[3:]],
        "- 3 members who deleted their data · 3,000",
    )
    assert opening(club, ANN)[1:] == [*named[:5], "- 4 other members · 4,000", gone]
    assert opening(club, ANN, Filter.GIFT)[1:] == [*named, gone]
