from random import Random

import pytest

from bot.casino.coaching import review
from bot.casino.play import solo
from bot.casino.players import standings
from tests.support.club import ANN, with_game


def play_at_random(tx, request, rounds):
    random = Random(1)
    for number in range(rounds):
        request = request._replace(interaction=request.interaction + 1)
        game = with_game(tx, solo.bet, request, str(1 + number % 5)).game
        while not game.round.finished:
            move = random.choice(game.affordable_moves(0))
            game = with_game(tx, solo.play, request, game.id, game.step, move).game


def test_the_mistakes_add_up_to_those_in_the_stats(club, values):
    club.house.values[values.variant] = values
    club.do(ANN, play_at_random, 60)
    moves = club.do(ANN, review.moves_in, club.do(ANN, review.latest).rounds)
    found = review.mistakes_among(move.graded(values) for move in moves)
    totals = club.do(ANN, standings.standing, ANN).stats
    assert sum(each.times for each in found) == totals.moves - totals.best_moves > 30
    assert sum(each.cost for each in found) == pytest.approx(totals.mistake_cost)


def test_only_the_newest_rounds_are_reviewed(club, monkeypatch):
    club.do(ANN, play_at_random, 5)
    every = club.do(ANN, review.latest).rounds
    monkeypatch.setattr(review, "MOST_ROUNDS", 3)
    assert club.do(ANN, review.latest).rounds == sorted(every, reverse=True)[:3]
