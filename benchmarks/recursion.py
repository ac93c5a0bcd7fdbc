"""The coach's values by plain memoised recursion. It shares no code with the solver, so is a second opinion.

It values every move on two cards, splits included, and visits longer hands only as those need them.
"""

from collections.abc import Iterable, Sequence
from functools import cache

from bot.coach.table import Variant
from bot.engine.cards import ACE, TEN, count
from bot.engine.rules import Move

Shoe = tuple[int, ...]
"""How many cards of each value are left, aces first."""
Hand = tuple[int, ...]


def without(shoe: Shoe, cards: Iterable[int]) -> Shoe:
    left = list(shoe)
    for card in cards:
        left[card - 1] -= 1
    return tuple(left)


def draws(shoe: Shoe) -> list[tuple[int, float, Shoe]]:
    size = sum(shoe)
    return [(i + 1, n / size, (*shoe[:i], n - 1, *shoe[i + 1 :])) for i, n in enumerate(shoe) if n > 0]


class Recursion:
    """Values against one upcard. Until the last step, a blackjack that a peek would find scores zero."""

    def __init__(self, variant: Variant, upcard: int, seen: Iterable[int] = ()) -> None:
        self.variant, self.upcard = variant, upcard
        self.shoe = without((4 * variant.decks,) * 9 + (16 * variant.decks,), [upcard, *seen])
        self.blackjack_card = {ACE: TEN, TEN: ACE}.get(upcard)
        for method in ("dealer", "stand", "hit", "split_hand", "second_card"):
            setattr(self, method, cache(getattr(self, method)))

    def values(self, hand: Sequence[int]) -> dict[Move, float]:
        hand = tuple(sorted(hand))
        shoe = without(self.shoe, hand)
        scores = self.scores(hand, may_double=len(hand) == 2)
        if len(hand) == 2 and hand[0] == hand[1]:
            scores[Move.SPLIT] = self.split(hand[0])
        return {move: score / self.played(shoe) for move, score in scores.items()}

    def scores(self, hand: Hand, may_double: bool) -> dict[Move, float]:
        shoe = without(self.shoe, hand)
        scores = {Move.STAND: self.stand(hand, shoe)}
        if count(hand).points < 21:
            scores[Move.HIT] = self.hit(hand)
            if may_double and self.doubles(hand):
                scores[Move.DOUBLE] = self.double(hand, shoe)
        return scores

    def doubles(self, hand: Hand) -> bool:
        totals = {"9-11": (9, 10, 11), "10-11": (10, 11)}.get(self.variant.double)
        return totals is None or (ACE not in hand and sum(hand) in totals)

    def played(self, shoe: Shoe) -> float:
        """The chance that no peek ends the round."""
        return self.no_blackjack(shoe) if self.variant.hole_card == "peek" else 1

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
            return -self.played(shoe)
        *totals, bust = self.dealer(self.upcard, self.upcard == ACE, shoe, self.blackjack_card)
        compared = sum(p * ((points > total) - (points < total)) for total, p in enumerate(totals, 17))
        return bust + compared - (self.played(shoe) - self.no_blackjack(shoe))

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
        play = self.stand if pair == ACE and not self.variant.hit_split_aces else self.split_hand
        return sum(p * play((pair, c), rest) for c, p, rest in draws(shoe) if c != pair or not resplit)

    def split(self, pair: int, hands: int = 2, played: int = 0) -> float:
        shoe = without(self.shoe, [pair] * hands)
        if hands == played or shoe[pair - 1] < 0:
            return 0
        if hands == self.variant.max_hands or (pair == ACE and not self.variant.resplit_aces):
            return (hands - played) * self.second_card(pair, shoe, played, False)
        matches = shoe[pair - 1] / (sum(shoe) - played)
        return (
            self.second_card(pair, shoe, played, True)
            + matches * self.split(pair, hands + 1, played)
            + (1 - matches) * self.split(pair, hands, played + 1)
        )
