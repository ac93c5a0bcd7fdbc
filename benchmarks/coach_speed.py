"""Time the solver beside plain memoised recursion, and compare their values.

The solver fills the whole table and finds the house edge. The recursion values every move on two
cards, splits included, and visits longer hands only as those need them. It shares no code with the
solver, so the tests use it as a second opinion.
"""

import argparse
import gc
import os
import pickle
import resource
import time
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import combinations_with_replacement, product
from statistics import median

from bot.coach.table import VALUES, ValueTable, Variant
from bot.engine.cards import ACE, TEN, count
from bot.engine.rules import DECKS, MAX_HANDS, Move, Rules

Shoe = tuple[int, ...]
"""How many cards of each value are left, aces first."""
Hand = tuple[int, ...]

OPENINGS = [hand for hand in combinations_with_replacement(VALUES, 2) if hand != (ACE, TEN)]
VARIANTS = [Variant(*choice) for choice in product(DECKS, ("stand", "hit"), (True, False))]


def without(shoe: Shoe, cards: Iterable[int]) -> Shoe:
    left = list(shoe)
    for card in cards:
        left[card - 1] -= 1
    return tuple(left)


def draws(shoe: Shoe) -> list[tuple[int, float, Shoe]]:
    size = sum(shoe)
    return [(i + 1, n / size, (*shoe[:i], n - 1, *shoe[i + 1 :])) for i, n in enumerate(shoe) if n > 0]


class Recursion:
    """Values against one upcard. Until the last step, a dealer blackjack scores zero."""

    def __init__(self, variant: Variant, upcard: int) -> None:
        self.variant, self.upcard = variant, upcard
        self.shoe = without((4 * variant.decks,) * 9 + (16 * variant.decks,), [upcard])
        self.blackjack_card = {ACE: TEN, TEN: ACE}.get(upcard)
        for method in ("dealer", "stand", "hit", "split_hand", "second_card"):
            setattr(self, method, cache(getattr(self, method)))

    def values(self, hand: Sequence[int]) -> dict[Move, float]:
        hand = tuple(sorted(hand))
        shoe = without(self.shoe, hand)
        scores = self.scores(hand, may_double=len(hand) == 2)
        if len(hand) == 2 and hand[0] == hand[1]:
            scores[Move.SPLIT] = self.split(hand[0])
        return {move: score / self.no_blackjack(shoe) for move, score in scores.items()}

    def scores(self, hand: Hand, may_double: bool) -> dict[Move, float]:
        shoe = without(self.shoe, hand)
        scores = {Move.STAND: self.stand(hand, shoe)}
        if count(hand).points < 21:
            scores[Move.HIT] = self.hit(hand)
            if may_double:
                scores[Move.DOUBLE] = self.double(hand, shoe)
        return scores

    def no_blackjack(self, shoe: Shoe) -> float:
        return 1 - shoe[self.blackjack_card - 1] / sum(shoe) if self.blackjack_card else 1

    def dealer(self, hard: int, ace: bool, shoe: Shoe, barred: int | None = None) -> tuple[float, ...]:
        """The chances of 17, 18, 19, 20, 21 and a bust."""
        chances, size = [0.0] * 6, sum(shoe)
        for card, left in enumerate(shoe, ACE):
            if card == barred or not left:
                continue
            chance = left / size
            soft = (ace or card == ACE) and hard + card <= 11
            points = hard + card + 10 * soft
            if points < 17 or (points == 17 and soft and self.variant.soft17 == "hit"):
                for end, further in enumerate(self.dealer(hard + card, soft, without(shoe, [card]))):
                    chances[end] += chance * further
            else:
                chances[min(points, 22) - 17] += chance
        return tuple(chances)

    def stand(self, hand: Hand, shoe: Shoe) -> float:
        points = count(hand).points
        if points > 21:
            return -self.no_blackjack(shoe)
        *totals, bust = self.dealer(self.upcard, self.upcard == ACE, shoe, self.blackjack_card)
        return bust + sum(p * ((points > total) - (points < total)) for total, p in enumerate(totals, 17))

    def hit(self, hand: Hand) -> float:
        return sum(
            chance * max(self.scores(tuple(sorted((*hand, card))), may_double=False).values())
            for card, chance, _ in draws(without(self.shoe, hand))
        )

    def double(self, hand: Hand, shoe: Shoe) -> float:
        return 2 * sum(chance * self.stand((*hand, card), rest) for card, chance, rest in draws(shoe))

    def split_move(self, hand: Hand) -> Move:
        scores = self.scores(tuple(sorted(hand)), may_double=self.variant.das and len(hand) == 2)
        return max(scores, key=scores.__getitem__)

    def split_hand(self, hand: Hand, shoe: Shoe) -> float:
        move = self.split_move(hand)
        if move is Move.HIT:
            return sum(p * self.split_hand(tuple(sorted((*hand, c))), rest) for c, p, rest in draws(shoe))
        return self.double(hand, shoe) if move is Move.DOUBLE else self.stand(hand, shoe)

    def second_card(self, pair: int, shoe: Shoe, others: int, resplit: bool) -> float:
        """One split hand, once `others` unseen cards that do not match have left the shoe."""
        if others:
            matches = shoe[pair - 1] / (sum(shoe) - others + 1)
            score = self.second_card(pair, shoe, others - 1, resplit)
            if matches:
                score -= matches * self.second_card(pair, without(shoe, [pair]), others - 1, resplit)
            return score / (1 - matches)
        play = self.stand if pair == ACE else self.split_hand
        return sum(p * play((pair, c), rest) for c, p, rest in draws(shoe) if c != pair or not resplit)

    def split(self, pair: int, hands: int = 2, played: int = 0) -> float:
        shoe = without(self.shoe, [pair] * hands)
        if hands == played or shoe[pair - 1] < 0:
            return 0
        if hands == MAX_HANDS or pair == ACE:
            return (hands - played) * self.second_card(pair, shoe, played, False)
        matches = shoe[pair - 1] / (sum(shoe) - played)
        return (
            self.second_card(pair, shoe, played, True)
            + matches * self.split(pair, hands + 1, played)
            + (1 - matches) * self.split(pair, hands, played + 1)
        )


def worst_difference(table: ValueTable, upcard: int) -> float:
    recursion = Recursion(table.variant, upcard)
    return max(
        abs(table.values(hand, upcard)[move] - value)
        for hand in OPENINGS
        for move, value in recursion.values(hand).items()
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all", action="store_true", help="run the recursion on all 20 variants")
    every = parser.parse_args().all

    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # As in the worker; numpy reads it on import.
    start = time.process_time()
    from bot.coach.solver import solve

    print(f"Importing the solver: {time.process_time() - start:.2f} s of CPU")
    tables, seconds = {}, {}
    default = Variant.of(Rules())
    for variant in sorted(VARIANTS, key=lambda variant: variant != default):
        start = time.process_time()
        tables[variant] = solve(variant)
        tables[variant].house_edge(Rules(*variant))
        seconds[variant] = time.process_time() - start
    print(f"Solver, default rules, first call: {seconds[default]:.2f} s")
    print(f"Solver, 20 variants: median {median(seconds.values()):.2f} s, most {max(seconds.values()):.2f} s")
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MiB")
    print(f"One table: {len(pickle.dumps(tables[default])) / 1000:.0f} kB")

    start = time.process_time()
    for _ in range(50_000):
        tables[default].values((8, 8), TEN)
        tables[default].values((2, 4, TEN), TEN)
    print(f"One look-up: {(time.process_time() - start) * 10:.1f} µs")

    for variant in tables if every else [default]:
        start = time.process_time()
        worst = 0.0
        for upcard in VALUES:
            worst = max(worst, worst_difference(tables[variant], upcard))
            gc.collect()  # Or the caches of all ten upcards pile up.
        spent = time.process_time() - start
        print(f"Recursion, {variant}: {spent:.1f} s, worst difference {worst:.1e}", flush=True)


if __name__ == "__main__":
    main()
