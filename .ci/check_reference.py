"""Compare the coach with the figures of independent calculators: check_reference.py SHARED_DIR."""

import csv
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import numpy as np

from bot.coach.chart import UPCARDS, Cell, Kind, chart
from bot.coach.solver import solve
from bot.coach.solver.dealer import TOTALS, Dealer
from bot.coach.solver.hands import all_hands
from bot.coach.table import Variant, in_shoe
from bot.engine.cards import count, value
from bot.engine.rules import Move, Rules

Line = dict[str, str]
Differences = Iterator[tuple[float, str]]

solved = cache(solve)


def rules_of(line: Line) -> Rules:
    """What a file leaves unsaid is as in the default rules."""
    return Rules(
        int(line.get("decks", 6)),
        line["soft17"],
        line.get("das") != "no",
        line.get("surrender") != "no",
        line.get("blackjack_pays", "3:2"),
    )


def card(rank: str) -> int:
    return value(rank + "S")


def hand_of(line: Line) -> list[int]:
    return [card(rank) for rank in line["hand"].split()]


def values_of(line: Line) -> dict[Move, float]:
    return solved(Variant.of(rules_of(line))).values(hand_of(line), card(line["upcard"]))


@cache
def cells(rules: Rules) -> dict[tuple[Kind, int, int], Cell]:
    return {
        (row.kind, row.number, upcard): cell
        for row in chart(solved(Variant.of(rules)), rules)
        for upcard, cell in zip(UPCARDS, row.cells, strict=True)
    }


def move_values(line: Line) -> Differences:
    on_21 = count(hand_of(line)).points == 21
    moves = [Move.STAND] if on_21 else [Move.STAND, Move.HIT, Move.DOUBLE, Move.SPLIT]
    ours = values_of(line)
    for move in moves:
        if line[move] or move in ours:
            yield abs(ours.get(move, np.inf) - float(line[move] or "-inf")), move


def split_values(line: Line) -> Differences:
    yield abs(values_of(line)[Move.SPLIT] - float(line["cdz_4_hands"])), "split"


def house_edge(line: Line) -> Differences:
    rules = rules_of(line)
    yield abs(100 * solved(Variant.of(rules)).house_edge(rules) - float(line["house_edge_percent"])), "edge"


def dealer_totals(line: Line) -> Differences:
    rules, upcard = rules_of(line), card(line["upcard"])
    dealer, no_cards = Dealer(all_hands(), rules.decks, rules.soft17), np.zeros(1, dtype=np.int64)
    shown = in_shoe(rules.decks, upcard) / (52 * rules.decks)
    finishes = dealer.finishes(no_cards)[0, :, upcard - 1] / shown
    plays = dealer.chance(no_cards)[0, upcard - 1] / shown
    ours = {f"p{total}": chance for total, chance in zip(TOTALS, finishes, strict=True)}
    for column, chance in (ours | {"blackjack": 1 - plays, "bust": plays - finishes.sum()}).items():
        yield abs(chance - float(line[column])), column


def strategy(line: Line) -> Differences:
    kind, name = line["hand"].split()
    number = card(name) if kind == Kind.PAIR else int(name)
    cell = cells(rules_of(line))[Kind(kind), number, card(line["upcard"])]
    yield float(cell != (line["move"], line["otherwise"] or None)), f"ours is {cell.move}, {cell.otherwise}"


def exceptions(line: Line) -> Differences:
    ours = values_of(line)
    best = max(ours, key=ours.__getitem__)
    gain = ours[best] - ours[Move(line["chart_move"])]
    yield abs(gain - float(line["gain"])) if best == line["best_move"] else np.inf, f"ours is {best}"


CHECKS = [
    ("move_ev.csv", move_values, 1e-6),
    ("split_conventions.csv", split_values, 1e-6),
    ("house_edge.csv", house_edge, 1e-4),
    ("dealer_totals.csv", dealer_totals, 1e-8),
    ("basic_strategy.csv", strategy, 0),
    # A gain is the difference of two rounded values.
    ("basic_strategy_exceptions.csv", exceptions, 2e-6),
]


def main(shared: Path) -> int:
    failed = False
    for name, compare, limit in CHECKS:
        with (shared / "reference" / name).open(newline="") as file:
            found = [(gap, what, line) for line in csv.DictReader(file) for gap, what in compare(line)]
        misses = [(gap, what, line) for gap, what, line in found if not gap <= limit]
        worst = max(gap for gap, _, _ in found)
        print(f"{name}: {len(found)} figures, worst difference {worst:.1e}, {len(misses)} past {limit:g}")
        for gap, what, line in misses[:10]:
            print(f"  {','.join(line.values())}: {what}, off by {gap:.1e}")
        failed |= bool(misses)
    return int(failed)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        print(__doc__, file=sys.stderr)
        sys.exit(2)
    sys.exit(main(Path(sys.argv[1])))
