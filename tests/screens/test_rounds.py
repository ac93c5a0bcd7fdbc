import re
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.casino.admin import moderation
from bot.casino.game import load
from bot.casino.play import clocks, proofs, tables
from bot.casino.play.views import to_paint
from bot.casino.players import preferences
from bot.engine.cards import DECK
from bot.engine.rules import Move
from bot.model.refusals import TableFull
from bot.model.request import Person
from bot.model.settings import CardStyle
from bot.screens import art
from bot.screens.language import ENGLISH
from bot.screens.play import shared_table, solo_hand
from bot.screens.play.proof import proof
from bot.screens.refusal_text import refusal
from bot.screens.screen import Tone
from tests.support.club import ANN, BOB, LOSES_ON_STAND, MOD, WINS_ON_STAND


def blocks(text):
    return re.findall(r"```\n(.*?)\n```", text.replace("\ufe0e", ""), re.DOTALL)


def width(text):
    return max(len(line) for block in blocks(text) for line in block.splitlines())


def labels(screen):
    """A dead button is in brackets."""
    return [[each.label if each.live else f"({each.label})" for each in row] for row in screen.rows]


def hand(view):
    return solo_hand.hand(ENGLISH, view)


def table(view):
    return shared_table.table(ENGLISH, view.view)


def test_cards_are_drawn_in_order():
    assert blocks(art.picture(ENGLISH, ["TS", "AH", art.FACE_DOWN], CardStyle.LETTERS))[0].splitlines() == [
        ".---. .---. .---.",
        "|10 | | A | |///|",
        "'---' '---' '---'",
        "  S     H        ",
    ]


@pytest.mark.parametrize("count", [2, 4, 5, 12])
def test_no_part_of_a_card_shares_a_line_with_a_suit_that_could_push_it(count):
    cards = DECK[:count]
    pictures = (
        art.picture(ENGLISH, [cards[0], art.FACE_DOWN], CardStyle.SYMBOLS),
        art.picture(ENGLISH, cards, CardStyle.SYMBOLS),
        art.side_by_side(ENGLISH, [cards[:2], cards[-2:]], CardStyle.SYMBOLS),
    )
    with_suits = [line for each in pictures for line in blocks(each)[0].splitlines() if not line.isascii()]
    assert re.fullmatch(f"[♠♥♦♣]{{{count + 5}}}", "".join(with_suits).replace(" ", ""))


@pytest.mark.parametrize("style", [CardStyle.LETTERS, CardStyle.SYMBOLS])
@pytest.mark.parametrize("count", range(1, 22))
def test_any_hand_fits_28_columns_with_every_rank_showing(count, style):
    cards = Random(count).sample(DECK, count)
    picture = art.picture(ENGLISH, cards, style)
    assert width(picture) <= 28
    ranks = re.findall(r"\w+", " ".join(blocks(picture)[0].splitlines()[1::4]))
    assert ranks == [card[0].replace("T", "10") for card in cards]


@given(st.lists(st.lists(st.sampled_from(DECK), min_size=2, max_size=5), min_size=2, max_size=3))
def test_split_hands_are_drawn_side_by_side_only_if_they_fit_28_columns(hands):
    picture = art.side_by_side(ENGLISH, hands, CardStyle.SYMBOLS)
    ranks = re.findall(r"\w+", " ".join(blocks(picture)[0].splitlines()[1::4]))
    assert (width(picture) <= 28) == art.fit_in_a_row(hands)
    assert ranks == [card[0].replace("T", "10") for cards in hands for card in cards]


@pytest.mark.parametrize(
    ("shoe", "moves", "verdict", "tone"),
    [
        ("A 9 K 7", "", "🎉 Blackjack! +15", Tone.GOLD),
        ("5 T 6 9 T", "double", "💰 Big win! +20", Tone.GOLD),
        ("T T 8 6 8", "stand", "You win! +10", Tone.GOOD),
        ("T T 8 9", "stand", "You lose 10", Tone.BAD),
        ("T T 8 8", "stand", "Push", Tone.EVEN),
        ("A T K A", "", "Push", Tone.EVEN),
        ("T T 6 8 9", "hit", "💥 Bust! −10", Tone.BAD),
        ("T T 6 8", "surrender", "You give up 5", Tone.BAD),
        ("T A 6 K", "insure", "You break even", Tone.EVEN),
    ],
)
def test_a_result_opens_with_its_verdict(club, shoe, moves, verdict, tone):
    screen = hand(club.play(ANN, 10, shoe, moves))
    assert (screen.text.splitlines()[0], screen.tone) == (f"## {verdict}", tone)
    assert not re.search("[0-9a-f]{64}", screen.text + screen.footer)


@pytest.mark.parametrize(
    ("shoe", "moves", "words"),
    [
        ("T T 8 6 8", "stand", "Dealer busts with 24"),
        ("T A 6 K", "insure", "Your insurance wins 10."),
        ("T A 6 8", "insure", "Your insurance loses 5."),
        ("8 6 8 T A 2", "split stand", "▶ **Hand 2** has 10"),
        ("8 T 8 8 A T", "split stand stand", "**Ann** has soft 19 (+10) and 18 (push)"),
    ],
)
def test_a_hand_says_what_happened(club, shoe, moves, words):
    assert words in hand(club.play(ANN, 10, shoe, moves)).text


def test_streaks_and_records_get_a_word_when_they_are_set(club):
    def win(amount):
        screen = hand(club.play(ANN, amount, WINS_ON_STAND, "stand"))
        return re.findall(r"biggest win|longest streak|\d+ wins in a row", screen.text + screen.footer)

    assert [win(10) for _ in range(3)] == [[], [], ["3 wins in a row"]]
    for _ in range(6):
        club.play(ANN, 1, LOSES_ON_STAND, "stand")
    assert [win(amount) for amount in (11, 11, 11, 11)] == [
        ["biggest win"],
        [],
        ["3 wins in a row"],
        ["longest streak", "4 wins in a row"],
    ]


@pytest.mark.parametrize(
    ("amount", "shoe", "moves", "rows"),
    [
        (10, "8 T 8 7", "", [["Hit", "Stand", "Double"], ["Hint", "Surrender", "Split"]]),
        (600, "8 T 8 7", "", [["Hit", "Stand", "(Double)"], ["Hint", "Surrender"]]),
        (10, "2 T 3 7 4", "hit", [["Hit", "Stand", "(Double)"], ["Hint"]]),
        (10, "8 A 8 7", "", [["(Hit)", "(Stand)", "(Double)"], ["Insure for 5", "Decline"], ["Hint"]]),
        (10, "8 T 8 7", "stand", [["Again", "½", "×2"], ["Bet…", "Verify"]]),
        (1, "8 T 8 7", "stand", [["Again", "×2"], ["Bet…", "Verify"]]),
        (600, "8 T 8 7", "stand", [["Bet 40", "Bet…", "Verify"]]),
        (1000, "8 T 8 7", "stand", [["Daily chips"], ["Earn chips", "Verify"]]),
    ],
)
def test_only_the_first_three_buttons_are_ever_dead(club, amount, shoe, moves, rows):
    assert labels(hand(club.play(ANN, amount, shoe, moves))) == rows


def test_in_words_every_card_is_named_and_none_is_drawn(club):
    club.do(ANN, preferences.choose, None, True)
    view = club.play(ANN, 10, "8S KH TD 6C QC")
    assert "king of hearts and a card face down" in hand(view).text
    text = hand(club.press(ANN, view, "stand")).text
    assert (
        "king of hearts, 6 of clubs and queen of clubs" in text and "8 of spades and 10 of diamonds" in text
    )
    assert "`" not in text


def test_a_full_lobby_offers_another_table(club):
    club.do(MOD, moderation.configure, {"decks": 1})
    lobby = club.do(MOD, tables.join, club.do(ANN, tables.open_lobby, "5").id)
    assert labels(table(lobby)) == [["New table for 5"], ["Deal", "Leave", "Verify"]]
    with pytest.raises(TableFull) as full:
        club.do(BOB, tables.join, lobby.id)
    assert refusal(ENGLISH, full.value).rows == [table(lobby).rows[0]]


@pytest.mark.parametrize("in_words", [False, True])
def test_the_largest_table_fits_discord_and_a_phone(club, values, in_words):
    club.house.values[values.variant] = values
    people = [Person(n, "*" * 32) for n in range(1, 8)]
    club.stack(" ".join(["2"] * 7 + ["A"] + ["2"] * 7 + ["5"] + (["2"] * 3 + ["2"] * 36) * 7 + ["2"] * 9))
    for person in people:
        club.do(MOD, moderation.grant, person, "900b")
        club.do(person, preferences.choose, True, in_words)
    round_id = club.do(people[0], tables.open_lobby, "1b").game.id
    for person in people[1:]:
        club.do(person, tables.join, round_id, "1b", "*" * 64)
    screens = [table(club.do(people[0], tables.deal, round_id))]
    while not (game := club.work(load, round_id)).round.finished:
        seat = next(n for n in range(7) if game.round.legal_moves(n))
        legal = game.round.legal_moves(seat)
        move = next(each for each in (Move.INSURE, Move.SPLIT, Move.HIT) if each in legal)
        if move is Move.HIT and len(game.round.seats[seat].hands[game.round.seats[seat].in_play].cards) == 10:
            move = Move.STAND
        screens.append(table(club.do(people[seat], tables.play, round_id, game.step, move)))
    assert [[len(each.cards) for each in seat.hands] for seat in game.round.seats] == [[10] * 4] * 7
    assert max(width(screen.text) for screen in screens if blocks(screen.text)) <= 28
    screens.append(table(club.work(to_paint, round_id)[0]))  # the result, above the next round's seats
    screens.append(proof(ENGLISH, club.do(people[0], proofs.prove), attach=True))
    assert max(len(screen.text) for screen in screens) <= 4096
    assert max(len(button.id) for screen in screens for row in screen.rows for button in row) <= 100


def test_insurance_that_waits_for_the_dealers_second_card_is_shown_in_its_players_turn(club):
    club.do(MOD, moderation.configure, {"hole_card": "none"})
    club.stack("TS 5H AC 9D 6H 8S")
    round_id = club.do(ANN, tables.open_lobby, "10").game.id
    club.do(BOB, tables.join, round_id)
    club.do(ANN, tables.deal, round_id)
    club.do(ANN, tables.play, round_id, 0, Move.INSURE)

    anns_turn = table(club.do(BOB, tables.play, round_id, 0, Move.DECLINE)).text
    bobs_turn = table(club.do(ANN, tables.play, round_id, 0, Move.STAND)).text

    assert "⏳ **Ann** · **19** · insured\n" in anns_turn
    assert "⏳ **Bob** · **11**\n" in bobs_turn and "19 · insured" in bobs_turn


def test_a_table_shows_who_has_chosen_who_is_awaited_and_who_timed_out(club):
    club.stack("TS 5H 9C 9D TC 6H 9S 8D 2C 9H")
    round_id = club.do(ANN, tables.open_lobby, "5").game.id
    for person in (MOD, BOB):
        club.do(person, tables.join, round_id)
    club.do(ANN, tables.deal, round_id)
    text = table(club.do(MOD, tables.play, round_id, 0, Move.HIT)).text
    assert "**20**\n" in text and "✅ **Mod** will hit" in text
    assert f"Waiting for **Ann** and **Bob**. Time is up <t:{club.clock.now + 20}:R>." in text

    club.clock.now += 20
    club.work(clocks.expire, round_id)
    text = table(club.work(to_paint, round_id)[0]).text.replace("\ufe0e", "")
    assert "⏳ **Mod** · `5♥ 6♥ 2♣` **13**" in text and "✅ **Ann** · `10♠ 10♣` 20 · timed out" in text
    assert f"Waiting for **Mod**. Time is up <t:{club.clock.now + 20}:R>." in text
    assert "Waiting for **Bob**" not in text
