import re
from random import Random

import pytest

from bot.casino.admin import moderation
from bot.casino.coaching import hints
from bot.casino.play import clocks, proofs, solo, tables
from bot.casino.play.game import load
from bot.casino.play.views import to_paint
from bot.engine.cards import DECK
from bot.engine.rules import Move
from bot.model.request import Person
from bot.screens import art
from bot.screens.play.proof import proof
from bot.screens.play.shared_table import table
from bot.screens.play.solo_hand import hand
from tests.support.club import ANN, MOD

STAKING = ("Double", "Split", "Insure", "Again", "×2", "Join")


def blocks(text):
    return re.findall(r"```\n(.*?)\n```", text.replace("\ufe0e", ""), re.DOTALL)


def width(text):
    return max(len(line) for block in blocks(text) for line in block.splitlines())


def live(screen):
    return {
        (row, column): button
        for row, buttons in enumerate(screen.rows)
        for column, button in enumerate(buttons)
        if button.live
    }


def assert_safe_from_a_double_tap(before, after):
    assert len(before.rows) == len(after.rows)
    for place, button in live(after).items():
        was = live(before).get(place)
        if was and button.label.startswith(STAKING):
            # It may stay where it was, unless pressing it is what brought this screen.
            assert was.label == button.label
            yield button.label


def test_cards_are_drawn_in_order():
    assert blocks(art.picture(["TS", "AH", art.FACE_DOWN], letters=True))[0].splitlines() == [
        ".---. .---. .---.",
        "|10 | |A  | |///|",
        "|  S| |  H| |///|",
        "'---' '---' '---'",
    ]


@pytest.mark.parametrize("letters", [True, False])
@pytest.mark.parametrize("count", range(1, 22))
def test_any_hand_fits_28_columns_with_every_rank_showing(count, letters):
    cards = Random(count).sample(DECK, count)
    picture = art.picture(cards, letters)
    assert width(picture) <= 28
    ranks = re.findall(r"\w+", " ".join(blocks(picture)[0].splitlines()[1::4]))
    assert ranks == [card[0].replace("T", "10") for card in cards]


@pytest.mark.parametrize(
    ("shoe", "moves", "words"),
    [
        ("A 9 K 7", "", "Blackjack! It pays 3:2.\n**Ann** wins 15 and has **1,015 chips**."),
        ("T T 8 6 8", "stand", "Dealer busts with 24.\n**Ann** wins 10"),
        ("T T 8 9", "stand", "Dealer's 19 beats 18.\n**Ann** loses 10"),
        ("T T 8 8", "stand", "Push: both have 18.\n**Ann** breaks even"),
        ("T T 6 8 9", "hit", "Bust with 25."),
        ("T T 6 8", "surrender", "Surrendered for half the bet.\n**Ann** loses 5"),
        ("T A 6 K", "insure", "Dealer has blackjack.\nInsurance wins 10.\n**Ann** breaks even"),
        ("T A 6 8", "insure", "No dealer blackjack, so insurance loses 5.\n985 chips left"),
        ("8 6 8 T A 2", "split stand", "Hand 1: soft 19\n"),
        ("8 6 8 T A 2", "split stand", "▶ **Hand 2: 10** · in play"),
    ],
)
def test_a_hand_says_what_happened(club, shoe, moves, words):
    assert words in hand(club.play(ANN, 10, shoe, moves)).text


def test_only_affordable_buttons_are_live(club):
    view = club.play(ANN, 600, "8 T 8 7")
    assert [button.label for button in live(hand(view)).values()] == [
        "Hit",
        "Stand",
        "Hint",
        "Surrender",
    ]
    result = hand(club.press(ANN, view, "surrender"))
    assert [button.label for button in live(result).values()] == ["Again", "Verify"]


def test_a_double_tap_stakes_nothing_in_solo_play(club):
    rng, pressed = Random(5), set()
    club.do(MOD, moderation.grant, ANN, "1m")
    view = club.do(ANN, solo.bet, "1")
    for _ in range(3000):
        before, game = hand(view), view.game
        if game.round.finished:
            club.stack(" ".join(rng.choices("A88T", k=60)))
            label, view = "Again", club.do(ANN, solo.again, game.id, 1)
        else:
            label = rng.choice(game.affordable_moves(0)).title()
            view = club.press(ANN, view, label.lower())
        after = hand(view)
        pressed.add(label)
        assert [button.label for button in after.rows[0]] == ["Hit", "Stand", "Double"]
        # Double cannot move, so the cogs guard it by time.
        assert label == "Double" or label not in set(assert_safe_from_a_double_tap(before, after))
        assert width(after.text) <= 28
    assert pressed == {"Again", *(move.title() for move in Move)}


def test_a_double_tap_stakes_nothing_at_a_table(club):
    rng, people = Random(6), [Person(n, "P") for n in (1, 2)]
    for _ in range(60):
        club.stack(" ".join(rng.choices("A88T", k=90)))
        round_id = club.do(people[0], tables.open_lobby, "1").game.id
        before = table(club.do(people[1], tables.join, round_id))
        view = club.do(people[0], tables.deal, round_id)
        while True:
            assert "Again" not in set(assert_safe_from_a_double_tap(before, table(view)))
            if (game := view.game).round.finished:
                break
            seat, move = rng.choice([(n, move) for n in (0, 1) for move in game.round.legal_moves(n)])
            before, view = table(view), club.do(people[seat], tables.play, round_id, game.step, move)


def test_the_largest_table_fits_discord_and_a_phone(club, values):
    club.house.values[values.variant] = values
    people = [Person(n, "*" * 32) for n in range(1, 8)]
    club.stack(" ".join(["2"] * 7 + ["A"] + ["2"] * 7 + ["5"] + (["2"] * 3 + ["2"] * 36) * 7 + ["2"] * 9))
    for person in people:
        club.do(MOD, moderation.grant, person, "900b")
        club.do(person, hints.set_coaching, True)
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
    assert max(width(screen.text) for screen in screens) <= 28
    screens.append(proof(club.do(people[0], proofs.prove), attach=True))
    assert max(len(screen.text) for screen in screens) <= 4096
    assert max(len(button.id) for screen in screens for row in screen.rows for button in row) <= 100


def test_a_table_shows_whose_turn_it_is_and_who_timed_out(club):
    club.stack("TS 5H 9D TC 6H 8D")
    round_id = club.do(ANN, tables.open_lobby, "5").game.id
    club.do(MOD, tables.join, round_id)
    for seconds in (30, 20):
        club.clock.now += seconds
        club.work(clocks.expire, round_id)
    text = table(club.work(to_paint, round_id)[0]).text.replace("\ufe0e", "")
    assert "▶ **Mod** has 11" in text
    assert "**Ann** · bet 5 · `10♠ 10♣` 20 · timed out" in text
    assert f"<t:{club.clock.now + 20}:R>" in text
