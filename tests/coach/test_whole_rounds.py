"""The coach's edge against every way in which the real engine can deal a small shoe."""

import pytest

from bot.coach.shoe import VALUES, could_run_out, insurance_value, without
from bot.coach.solver import solve
from bot.coach.table import Variant
from bot.engine.cards import RANKS, value
from bot.engine.chips import CHIP
from bot.engine.round import Phase, deal
from bot.engine.rules import Move, Rules

SHOE = (3, 0, 0, 0, 2, 0, 0, 3, 0, 7)


def best_move(table, now):
    """A new pair is always split again, as the coach assumes."""
    seat, legal = now.seats[0], now.legal_moves(0)
    hand = [value(card) for card in seat.hands[seat.in_play or 0].cards]
    if now.phase is Phase.INSURANCE:
        return Move.INSURE if insurance_value(SHOE, hand) > 0 else Move.DECLINE
    if len(seat.hands) > 1 and Move.SPLIT in legal:
        return Move.SPLIT
    return max(legal, key=table.values(hand, value(now.upcard)).get)


def expected_net(table, rules, drawn=()):
    """Play with the cards drawn so far, and whenever the round wants another, try each."""
    try:
        now = deal(rules, [CHIP], [RANKS[card - 1] + "S" for card in drawn])
        while not now.finished:
            now = now.play(0, best_move(table, now))
    except IndexError:
        left = without(SHOE, drawn)
        nets = (
            held * expected_net(table, rules, (*drawn, card))
            for card, held in zip(VALUES, left, strict=True)
            if held
        )
        return sum(nets) / sum(left)
    return now.net(0) / CHIP


@pytest.mark.parametrize(
    "rules",
    [
        Rules(1, max_hands=2),
        Rules(1, hole_card="none", double="9-11", max_hands=3, resplit_aces=True),
        Rules(1, "hit", blackjack_pays="6:5", hole_card="none", max_hands=2, hit_split_aces=True),
    ],
)
def test_the_edge_is_the_average_over_every_deal(rules):
    assert not could_run_out(SHOE, rules.max_hands)
    table = solve(Variant.of(rules), SHOE)
    assert table.insurance_gain > 0
    assert table.house_edge(rules) == pytest.approx(-expected_net(table, rules), abs=1e-9)
