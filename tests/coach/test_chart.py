import pytest

from bot.coach.chart import UPCARDS, chart
from bot.coach.table import Variant
from bot.engine.rules import Move, Rules
from tests.support.solved import solved


def cells(rules):
    return {
        (f"{row.kind} {row.number}", upcard): cell
        for row in chart(solved(Variant.of(rules)), rules)
        for upcard, cell in zip(UPCARDS, row.cells, strict=True)
    }


@pytest.mark.parametrize(
    ("soft17", "hand", "upcard", "move", "otherwise"),
    [
        ("stand", "hard 11", 1, "hit", None),
        ("hit", "hard 11", 1, "double", "hit"),
        ("stand", "hard 16", 10, "surrender", "hit"),
        ("hit", "hard 17", 1, "surrender", "stand"),
        ("stand", "soft 18", 3, "double", "stand"),
        ("stand", "pair 8", 1, "split", None),
        ("hit", "pair 8", 1, "surrender", "split"),
        ("stand", "pair 5", 9, "double", "hit"),
        ("stand", "hard 20", 6, "stand", None),
        ("stand", "soft 21", 6, "stand", None),
    ],
)
def test_cells_match_the_published_chart(soft17, hand, upcard, move, otherwise):
    """The chart for 4 to 8 decks, as recorded in Hugues Hoppe's blackjack notebook."""
    assert cells(Rules(soft17=soft17))[hand, upcard] == (move, otherwise)


def test_a_total_takes_the_best_move_on_average_though_one_hand_differs():
    values = solved(Variant.of(Rules())).values([10, 2], 4)
    assert values[Move.HIT] > values[Move.STAND]
    assert cells(Rules())["hard 12", 4].move is Move.STAND


def test_without_surrender_its_cells_fall_back():
    allowed, barred = cells(Rules(soft17="hit")), cells(Rules(soft17="hit", surrender=False))
    changed = {place: cell for place, cell in barred.items() if cell != allowed[place]}
    assert len(changed) == 7
    assert changed == {
        place: (cell.otherwise, None) for place, cell in allowed.items() if cell.move is Move.SURRENDER
    }


def test_fours_are_split_only_with_a_double_to_follow():
    assert cells(Rules())["pair 4", 5].move is Move.SPLIT
    assert cells(Rules(das=False))["pair 4", 5].move is Move.HIT


def test_one_deck_has_every_row():
    rows = dict.fromkeys(hand for hand, _ in cells(Rules(decks=1)))
    assert list(rows) == [
        *(f"hard {points}" for points in range(5, 22)),
        *(f"soft {points}" for points in range(13, 22)),
        *(f"pair {card}" for card in UPCARDS),
    ]
