"""Play the coach's moves through the real engine and shuffle, and compare the edge with the exact one."""

import argparse
import random
import time
from collections import Counter
from math import sqrt

from bot.coach.solver import solve
from bot.coach.table import ValueTable, Variant
from bot.engine.cards import value
from bot.engine.chips import CHIP, Chips
from bot.engine.presets import PRESETS
from bot.engine.round import Phase, Round, deal
from bot.engine.rules import Move, Rules
from bot.engine.shuffle import SECRET_BYTES, Shoe, ShuffledShoe


def best_move(table: ValueTable, now: Round) -> Move:
    if now.phase is Phase.INSURANCE:
        return Move.DECLINE  # From a full shoe it never pays.
    seat = now.seats[0]
    assert seat.in_play is not None
    values = table.values([value(card) for card in seat.hands[seat.in_play].cards], value(now.upcard))
    return max(now.legal_moves(0), key=values.__getitem__)


def play(table: ValueTable, rules: Rules, shoe: Shoe) -> Chips:
    now = deal(rules, [CHIP], shoe)
    while not now.finished:
        now = now.play(0, best_move(table, now))
    return now.net(0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5_000_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--preset", choices=PRESETS, default="standard")
    options = parser.parse_args()
    rounds, secrets, rules = options.rounds, random.Random(options.seed), PRESETS[options.preset]
    table = solve(Variant.of(rules))

    start = time.process_time()
    shoes = (ShuffledShoe(secrets.randbytes(SECRET_BYTES), [str(n)], rules.decks) for n in range(rounds))
    nets = Counter(play(table, rules, shoe) / CHIP for shoe in shoes)
    seconds = time.process_time() - start

    mean = sum(net * times for net, times in nets.items()) / rounds
    deviation = sqrt(sum((net - mean) ** 2 * times for net, times in nets.items()) / (rounds - 1))
    edge, error, exact = -mean, deviation / sqrt(rounds), table.house_edge(rules)
    print(f"{rounds:,} rounds of the {options.preset} game, seed {options.seed}, {seconds:.0f} s of CPU")
    print(f"Measured edge  {edge:.3%}, 95% interval {edge - 1.96 * error:.3%} to {edge + 1.96 * error:.3%}")
    print(f"Exact edge     {exact:.3%}, {abs(edge - exact) / error:.2f} standard errors away")
    print(f"A round's standard deviation is {deviation:.3f} bets")


if __name__ == "__main__":
    main()
