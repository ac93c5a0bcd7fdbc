"""Compare the coach with the figures of independent calculators: check_reference.py SHARED_DIR."""

import csv
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import numpy as np

from bot.cli.typed_cards import name
from bot.coach.chart import UPCARDS, Cell, HandKind, chart
from bot.coach.indices import Index
from bot.coach.shoe import VALUES, Counts, could_run_out, full_shoe, in_shoe, insurance_value
from bot.coach.solver import break_even, solve
from bot.coach.solver.dealer import TOTALS, Dealer
from bot.coach.table import Variant
from bot.engine.cards import count, value
from bot.engine.rules import Move, Rules

Line = dict[str, str]
Differences = Iterator[tuple[float, str]]

solved, indices = cache(solve), cache(break_even.indices)


def rules_of(line: Line) -> Rules:
    """What a file leaves unsaid is as in the default rules."""
    return Rules(
        int(line.get("decks", 6)),
        line["soft17"],
        line.get("das") != "no",
        line.get("surrender") != "no",
        line.get("blackjack_pays", "3:2"),
        line.get("hole_card", "peek"),
        line.get("double_on", "any"),
        int(line.get("max_hands", 4)),
        line.get("resplit_aces") == "yes",
        line.get("hit_split_aces") == "yes",
    )


def shoe_of(line: Line) -> Counts:
    removed = map(int, line.get("removed", "0 " * len(VALUES)).split())
    return tuple(held - gone for held, gone in zip(full_shoe(rules_of(line).decks), removed, strict=True))


def card(rank: str) -> int:
    return value(rank + "S")


def hand_of(line: Line) -> list[int]:
    return [card(rank) for rank in line["hand"].split()]


def values_of(line: Line) -> dict[Move, float]:
    return solved(Variant.of(rules_of(line)), shoe_of(line)).values(hand_of(line), card(line["upcard"]))


@cache
def cells(rules: Rules) -> dict[tuple[HandKind, int, int], Cell]:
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


def depleted_values(line: Line) -> Differences:
    shoe = shoe_of(line)
    yield float(could_run_out(shoe, rules_of(line).max_hands)), "the shoe would be refused"
    yield from move_values(line)
    if line["upcard"] == "A" and line["insurance"]:
        yield abs(insurance_value(shoe, hand_of(line)) - float(line["insurance"])), "insurance"


def hi_lo_indices(line: Line) -> Differences:
    def matches(found: Index) -> bool:
        ours = (name(found.hand) if found.hand else "any", found.upcard, found.at_or_above, found.below)
        return ours == (line["hand"], card(line["upcard"]), line["at_or_above"], line["below"])

    for soft17, column in (("stand", "break_even_s17"), ("hit", "break_even_h17")):
        ours = next((found.index for found in indices(Rules(soft17=soft17)) if matches(found)), np.inf)
        yield abs(ours - float(line[column])), column


def split_values(line: Line) -> Differences:
    yield abs(values_of(line)[Move.SPLIT] - float(line["cdz_4_hands"])), "split"


def house_edge(line: Line) -> Differences:
    rules = rules_of(line)
    yield abs(100 * solved(Variant.of(rules)).house_edge(rules) - float(line["house_edge_percent"])), "edge"


def dealer_totals(line: Line) -> Differences:
    rules, upcard = rules_of(line), card(line["upcard"])
    dealer, no_cards = Dealer(Variant.of(rules), shoe_of(line)), np.zeros(1, dtype=np.int64)
    shown = in_shoe(rules.decks, upcard) / (52 * rules.decks)
    finishes = dealer.finishes(no_cards)[0, :, upcard - 1] / shown
    plays = dealer.chance(no_cards)[0, upcard - 1] / shown
    ours = {f"p{total}": chance for total, chance in zip(TOTALS, finishes, strict=True)}
    for column, chance in (ours | {"blackjack": 1 - plays, "bust": plays - finishes.sum()}).items():
        yield abs(chance - float(line[column])), column


def strategy(line: Line) -> Differences:
    kind, word = line["hand"].split()
    number = card(word) if kind == HandKind.PAIR else int(word)
    cell = cells(rules_of(line))[HandKind(kind), number, card(line["upcard"])]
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
    ("more_rules_edge.csv", house_edge, 1e-4),
    ("more_rules_move_ev.csv", move_values, 1e-6),
    ("depleted_move_ev.csv", depleted_values, 1e-6),
    ("hi_lo_indices.csv", hi_lo_indices, 0.5),
]


def main(shared: Path) -> int:
    failed = False
    for table, compare, limit in CHECKS:
        with (shared / "reference" / table).open(newline="") as file:
            found = [(gap, what, line) for line in csv.DictReader(file) for gap, what in compare(line)]
        misses = [(gap, what, line) for gap, what, line in found if not gap <= limit]
        worst = max(gap for gap, _, _ in found)
        print(f"{table}: {len(found)} figures, worst difference {worst:.1e}, {len(misses)} past {limit:g}")
        for gap, what, line in misses[:10]:
            print(f"  {','.join(line.values())}: {what}, off by {gap:.1e}")
        failed |= bool(misses)
    return int(failed)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        print(__doc__, file=sys.stderr)
        sys.exit(2)
    sys.exit(main(Path(sys.argv[1])))
