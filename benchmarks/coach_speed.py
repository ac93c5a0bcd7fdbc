"""Time the coach in CPU seconds: tables, part-dealt shoes, indices, a fresh process and plain recursion."""

import argparse
import gc
import os
import pickle
import resource
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from functools import partial
from itertools import combinations_with_replacement, product
from pathlib import Path
from random import Random
from statistics import median

from benchmarks.recursion import Recursion
from bot.coach.shoe import VALUES, Counts, could_run_out, full_shoe, without
from bot.coach.table import ValueTable, Variant
from bot.engine.cards import ACE, DECK, TEN, value
from bot.engine.presets import PRESETS
from bot.engine.rules import RULES, Rules

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # As in the worker; numpy reads it on import.
from bot.coach.solver import break_even, solve

DEFAULT = Variant.of(Rules())
OPENINGS = [hand for hand in combinations_with_replacement(VALUES, 2) if hand != (ACE, TEN)]
CHOICES = {rule.name: rule.choices for rule in RULES}
VARIANTS = [Variant(*chosen) for chosen in product(*(CHOICES[name] for name in Variant._fields))]
FRESH_RUNS = 25


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def beside_default(name: str, tables: Sequence[Callable[[], object]]) -> None:
    """Each is timed next to the default table, so that the machine's load falls on both alike."""
    ratios = [seconds(table) / seconds(partial(solve, DEFAULT)) for table in tables]
    print(f"{len(ratios)} {name}: median {median(ratios):.2f} of the default's time, most {max(ratios):.2f}")


def part_dealt(rng: Random, decks: int) -> Counts:
    cards = [value(card) for card in DECK * decks]
    while could_run_out(shoe := without(full_shoe(decks), rng.sample(cards, rng.randrange(len(cards)))), 4):
        pass
    return shoe


def fresh_edge(program: str) -> float:
    environment = {name: text for name, text in os.environ.items() if name != "OPENBLAS_NUM_THREADS"}
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([program, "edge"], env=environment, capture_output=True, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def fresh_processes(programs: Sequence[str]) -> None:
    runs = [[fresh_edge(program) for program in programs] for _ in range(FRESH_RUNS)]
    for program, times in zip(programs, zip(*runs, strict=True), strict=True):
        print(f"A fresh {program} edge: median {median(times):.2f} s")


def recursion(table: ValueTable) -> None:
    start, worst = time.process_time(), 0.0
    for upcard in VALUES:
        plain = Recursion(table.variant, upcard)
        for hand in OPENINGS:
            values = table.values(hand, upcard)
            worst = max(worst, *(abs(values[move] - worth) for move, worth in plain.values(hand).items()))
        gc.collect()  # Or the caches of all ten upcards pile up.
    print(f"Recursion, default rules: {time.process_time() - start:.1f} s, worst difference {worst:.1e}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--variants", type=int, default=40, help=f"how many to time, of {len(VARIANTS)}")
    parser.add_argument("--beside", metavar="PROGRAM", help="another release's blackjack-bot to time")
    parser.add_argument("--recursion", action="store_true", help="also time plain recursion")
    options, rng = parser.parse_args(), Random(1)

    table = solve(DEFAULT)
    print(f"The default table: median {median(seconds(partial(solve, DEFAULT)) for _ in range(5)):.2f} s")
    print(f"Its size: {len(pickle.dumps(table)) / 1000:.0f} kB")
    look_ups = seconds(lambda: all(table.values(hand, TEN) for hand in [(8, 8), (2, 4, TEN)] * 50_000))
    print(f"One look-up: {look_ups * 10:.1f} µs")
    variants = rng.sample(VARIANTS, min(options.variants, len(VARIANTS)))
    beside_default("variants", [partial(solve, each) for each in variants])
    beside_default(
        "part-dealt shoes", [partial(solve, each, part_dealt(rng, each.decks)) for each in variants]
    )
    slowest = max(seconds(partial(break_even.indices, rules)) for rules in PRESETS.values())
    print(f"A preset's indices: at most {slowest:.2f} s")
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MiB")
    fresh_processes([str(Path(sys.executable).with_name("blackjack-bot")), *filter(None, [options.beside])])
    if options.recursion:
        recursion(table)


if __name__ == "__main__":
    main()
