"""History, leaderboards and the ledger."""

import pytest

from bot.casino.admin import moderation, statements
from bot.casino.economy import bank, gifts
from bot.casino.players import standings
from bot.model.request import Person
from bot.model.settings import CardStyle
from bot.screens.admin import ledger_page
from bot.screens.language import ENGLISH
from bot.screens.players import results
from bot.screens.screen import Style
from bot.store.ledger import Kind
from bot.store.rankings import Ranking
from tests.support.club import ANN, BOB, MOD, readable


def last_round(club, cards=CardStyle.LETTERS):
    past = club.do(ANN, standings.history)._replace(cards=cards)
    return results.history(ENGLISH, past, {}).text.strip().splitlines()[1:-1]


@pytest.mark.parametrize(
    ("shoe", "moves", "result", "hands"),
    [
        ("A 9 K 7", "", "🟢 **+15** on a bet of 10", ["blackjack", "16"]),
        ("T T 6 9", "surrender", "🔴 **−5** on a bet of 10", ["16, surrendered", "19"]),
        ("T A 9 K", "insure", "⚪ **Even** on a bet of 10, insured", ["19", "blackjack"]),
        ("T A 9 K", "decline", "🔴 **−10** on a bet of 10", ["19", "blackjack"]),
        ("5 6 6 T 9 T", "double", "🟢 **+20** on a bet of 10", ["20, doubled", "26, bust"]),
        ("A 9 A 8 K K", "split", "🟢 **+20** on a bet of 10", ["21", "21", "17"]),
        (
            "8 9 8 8 3 9 3 9",
            "split hit stand double",
            "🟢 **+30** on a bet of 10",
            ["20", "20, doubled", "17"],
        ),
        (
            "8 9 8 8 3 9 3 9",
            "split double hit stand",
            "🟢 **+30** on a bet of 10",
            ["20, doubled", "20", "17"],
        ),
        (
            "8 9 8 8 8 3 T 3 9 T",
            "split split hit double stand",
            "🟢 **+40** on a bet of 10",
            ["21", "20, doubled", "18", "17"],
        ),
    ],
)
def test_history_says_how_each_hand_was_played(club, shoe, moves, result, hands):
    club.play(ANN, 10, shoe, moves)
    first, *rest = last_round(club)
    assert (first, [line.split(" · ")[1] for line in rest]) == (result, hands)


def test_history_reads_the_cards_out_in_words(club):
    club.play(ANN, 10, "AS 9H KD 7C")
    assert last_round(club, CardStyle.WORDS)[1:] == [
        "You: ace of spades and king of diamonds · blackjack",
        "Dealer: 9 of hearts and 7 of clubs · 16",
    ]


def board(club, names, page=0):
    for place, name in enumerate(names):
        club.do(MOD, moderation.grant, Person(ANN.user + 10 + place, name), str(100 - place), None)
    return results.top(ENGLISH, club.do(ANN, standings.top, Ranking.BALANCE, page))


def test_the_first_three_get_medals_and_no_name_moves_its_score(club):
    assert board(club, ["Cleo", "שרה", "Dev", "Eve"]).text.splitlines()[1:5] == [
        "🥇 **Cleo** · 1,100 chips",
        "🥈 **\u2068שרה\u2069** · 1,099 chips",
        "🥉 **Dev** · 1,098 chips",
        "` 4` **Eve** · 1,097 chips",
    ]


@pytest.mark.parametrize(("page", "turns"), [(0, ["Next"]), (1, ["Previous", "Next"]), (2, ["Previous"])])
def test_every_page_offers_every_ranking_under_ids_of_its_own(club, page, turns):
    rankings, pages = board(club, ["Someone"] * 25, page).rows
    assert [each.id.split(":")[3] for each in rankings] == list(Ranking)
    assert [each.style for each in rankings] == [Style.BLUE] + [Style.GREY] * 3
    assert [each.label for each in pages] == turns
    assert len({each.id for each in (*rankings, *pages) if each.live}) == 4 + len(turns)


def test_the_ledger_says_who_moved_the_chips(club):
    club.do(ANN, gifts.give, BOB, "5")
    club.do(BOB, gifts.give, ANN, "2")
    club.do(MOD, moderation.take, ANN, "1", "Spam")
    shown = ledger_page.of_member(ENGLISH, club.do(MOD, statements.of_member, ANN.user))
    assert [line for line in readable(shown.text).splitlines()[7:] if not line.startswith("<t:")] == [
        "**−1** · Taken by @Mod",
        "“Spam”",
        "**+2** · Gift from @Bob",
        "**−5** · Gift to @Bob",
        "**+1,000** · Starting chips",
    ]


def test_the_ledger_has_words_of_its_own_for_every_kind(club):
    club.do(ANN, bank.claim_daily)
    statement = club.do(MOD, statements.of_member, ANN.user)
    page = statement.page._replace(rows=[statement.page.rows[0]._replace(kind=kind) for kind in Kind])
    shown = ledger_page.of_member(ENGLISH, statement._replace(page=page)).text
    assert len({line for line in shown.splitlines() if line.startswith("**+500**")}) == len(Kind)
