"""The rules of record format 2, from the bet to the screen and the record."""

from functools import cache
from random import Random

import pytest

from bot.casino.admin import moderation
from bot.casino.coaching import hints
from bot.casino.play import clocks, proofs, solo, tables
from bot.casino.players import preferences, standings
from bot.coach.solver import solve
from bot.coach.table import Variant
from bot.engine.presets import PRESETS, expand_preset
from bot.engine.rules import Move
from bot.screens import options
from bot.screens.coaching import advice
from bot.screens.language import ENGLISH
from bot.screens.play import shared_table, solo_hand
from tests.support.club import ANN, BOB, MOD

solved = cache(solve)


def choose(club, **changes):
    rules = club.do(MOD, moderation.configure, expand_preset(changes)).after.rules
    table = club.house.values[Variant.of(rules)] = solved(Variant.of(rules))
    return table


def hint(club, table, view):
    return advice.hint(ENGLISH, club.do(ANN, hints.ask, view.id), table).text


@pytest.mark.parametrize("name", PRESETS)
def test_a_preset_is_named_with_its_decks_and_room_to_spare(name):
    label = options.preset_label(ENGLISH, name)
    assert f": {PRESETS[name].decks} deck" in label and len(label) <= 70


def test_a_european_player_is_told_to_hit_11_against_a_ten_and_is_charged_for_doubling(club):
    table = choose(club, preset="european")
    assert hint(club, table, view := club.play(ANN, 100, "5 T 6 9 A")).startswith("## Hit")
    assert "///" not in solo_hand.story(ENGLISH, view)
    assert club.press(ANN, view, "double").seats[0].net == -200_00
    split, values = club.do(ANN, standings.standing, ANN).split, table.values([5, 6], 10)
    assert (split.edge, split.mistakes) == (-61, round((values["double"] - values["hit"]) * 100_00))

    proof = club.do(ANN, proofs.prove)
    record = proof.record.as_json()
    assert (proof.wrong, record["format"], len(record["rules"])) == ([], 2, 10)


def test_with_no_hole_card_insurance_is_not_settled_before_the_end(club):
    choose(club, hole_card="none")
    view = club.play(ANN, 100, "T A 9 K", "insure")
    assert "Your insurance of 50 waits" in solo_hand.story(ENGLISH, view)
    assert "Your insurance wins 100." in solo_hand.story(ENGLISH, club.press(ANN, view, "stand"))


def test_a_dealer_who_took_no_second_card_only_shows_the_first(club):
    choose(club, hole_card="none")
    assert "Dealer shows an ace" in solo_hand.story(ENGLISH, club.play(ANN, 1, "T A 9 K", "decline hit"))


def test_surrender_comes_back_with_the_hole_card(club):
    assert not club.do(MOD, moderation.configure, {"hole_card": "none"}).after.rules.surrender
    assert club.do(MOD, moderation.configure, {"hole_card": "peek"}).after.rules.surrender


def test_a_table_with_no_hole_card_plays_before_the_blackjack(club):
    choose(club, hole_card="none")
    club.stack("T A T 9 K A")
    round_id = club.do(ANN, tables.open_lobby, "10").id
    club.do(BOB, tables.join, round_id)
    assert "///" not in shared_table.table(ENGLISH, club.do(ANN, tables.deal, round_id).view).text
    assert [seat.net for seat in club.do(ANN, tables.play, round_id, 0, Move.STAND).seats] == [-10_00, 0]


@pytest.mark.parametrize(
    ("rule", "moves"), [("resplit_aces", "split stand"), ("hit_split_aces", "split hit stand stand")]
)
def test_an_idle_player_hits_split_aces_only_where_that_is_legal(club, rule, moves):
    choose(club, **{rule: True})
    view = club.play(ANN, 10, "A 9 A T A 6 8" if rule == "hit_split_aces" else "A 9 A T A 8", "split")
    club.clock.now += 120
    club.work(clocks.expire, view.id)
    assert list(club.do(ANN, proofs.prove).record.seats[0].moves) == moves.split()


def test_split_aces_that_cannot_hit_as_the_chart_says_get_their_best_move(club):
    table = choose(club, hole_card="none", resplit_aces=True)
    club.do(ANN, preferences.choose, True)
    view = club.play(ANN, 10, "A A A A 9 9", "decline split")
    assert hint(club, table, view).startswith("## Split\nThe chart says to hit against a dealer ace, but")
    assert "Can't hit? Split a pair of aces" in solo_hand.story(ENGLISH, club.press(ANN, view, "stand"))


@pytest.mark.parametrize("rules", [{"resplit_aces": True}, {"hit_split_aces": True, "double": "10-11"}])
@pytest.mark.parametrize("hole_card", ["peek", "none"])
def test_every_decision_with_aces_gets_a_hint_and_a_grade(club, rules, hole_card):
    table, rng = choose(club, hole_card=hole_card, **rules), Random(1)
    club.do(ANN, preferences.choose, True)
    for _ in range(40):
        club.do(MOD, moderation.grant, ANN, "2")
        club.stack(" ".join(rng.choices("AAAAAAA2569T", k=80)))
        view = club.do(ANN, solo.bet, rng.choice(["half", "1"]))
        while not view.finished:
            assert hint(club, table, view).startswith("## ")
            moves = view.seats[0].affordable
            view = club.press(ANN, view, Move.SPLIT if Move.SPLIT in moves else rng.choice(moves))
        assert solo_hand.story(ENGLISH, view).startswith("## ")
