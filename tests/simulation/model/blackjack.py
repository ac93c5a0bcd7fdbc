"""The game a second time, written from its rules. It imports nothing of the engine that it checks."""

import hmac
from dataclasses import dataclass, field
from itertools import count
from typing import Any

DECK = [rank + suit for suit in "SHDC" for rank in "A23456789TJQK"]
PIPS = {card: min(index % 13 + 1, 10) for index, card in enumerate(DECK)}


def shoe(secret, seeds, decks):
    key, cards = hmac.digest(secret, "\n".join(seeds).encode(), "sha256"), DECK * decks
    for i in count():
        j = i + int.from_bytes(hmac.digest(key, str(i).encode(), "sha256")) % (len(cards) - i)
        cards[i], cards[j] = cards[j], cards[i]
        yield cards[i]


def hard(cards):
    return sum(PIPS[card] for card in cards)


def points(cards):
    low = hard(cards)
    return low + 10 if low <= 11 and any(card[0] == "A" for card in cards) else low


def natural(cards):
    return len(cards) == 2 and points(cards) == 21


@dataclass(slots=True)
class Hand:
    cards: list
    stake: int
    ended: bool = False


@dataclass(slots=True, eq=False)
class Seat:
    purse: Any
    bet: int
    seed: str
    hands: list = field(default_factory=list)
    moves: list = field(default_factory=list)
    staked: int = 0
    net: int | None = None
    chosen: str | None = None
    moved_at: int = 0
    """The table's step after this seat's last move."""
    unasked: bool = False
    """Too short of chips to be offered insurance."""

    @property
    def blackjack(self):
        return len(self.hands) == 1 and natural(self.hands[0].cards)

    @property
    def hand(self):
        """The next one to be played."""
        return next((hand for hand in self.hands if not hand.ended), None)

    def cost(self, move):
        return {"double": self.bet, "split": self.bet, "insure": self.bet // 2}.get(move, 0)


class Cards:
    """One deal, from the first card to the dealer's last."""

    def __init__(self, rules, secret, seats):
        self.rules, self.seats, self.dealer = rules, seats, []
        self._shoe = shoe(secret, [seat.seed for seat in seats], rules["decks"])
        self.turn, self.over, self.step = None, False, 0
        for seat in seats:
            seat.hands.append(Hand([], seat.bet))
        for lap in range(2):
            for seat in seats:
                self._draw(seat.hand)
            if lap == 0 or rules["hole_card"] == "peek":
                self.dealer.append(next(self._shoe))
        self.insuring = self.dealer[0][0] == "A"
        if not self.insuring:
            self._carry_on()

    def legal(self, seat):
        if self.insuring:
            return [] if seat.moves else ["insure", "decline"]
        return self.choices(seat) if seat is self.turn else []

    def choices(self, seat):
        """In its turn or before it."""
        if self.insuring:
            return self.legal(seat)
        if self.over or not seat.hand:
            return []
        cards, hands = seat.hand.cards, len(seat.hands)
        split_ace = hands > 1 and cards[0][0] == "A"
        hits = not split_ace or self.rules["hit_split_aces"]
        totals = {"any": range(21), "9-11": (9, 10, 11), "10-11": (10, 11)}[self.rules["double"]]
        most_hands = 2 if split_ace and not self.rules["resplit_aces"] else self.rules["max_hands"]
        on_two_cards = {
            "double": hits and points(cards) in totals and (hands == 1 or self.rules["das"]),
            "split": PIPS[cards[0]] == PIPS[cards[1]] and hands < most_hands,
            "surrender": hands == 1 and self.rules["surrender"],
        }
        others = [move for move, may in on_two_cards.items() if may and len(cards) == 2]
        return ["hit"] * hits + ["stand", *others]

    def idle_move(self, seat):
        if self.insuring:
            return "decline"
        cards = seat.hand.cards
        return "hit" if hard(cards) <= 11 and points(cards) <= 17 and "hit" in self.legal(seat) else "stand"

    def awaited(self):
        return [seat for seat in self.seats if self.legal(seat)]

    def play(self, seat, move):
        seat.moves.append(move)
        if self.insuring:
            self.insuring = not all(each.moves for each in self.seats)
        else:
            self.step += 1
            seat.moved_at, seat.chosen = self.step, None
            self._play_hand(seat, seat.hand, move)
        if not self.insuring:
            self._carry_on()

    def payout(self, seat):
        """All that comes back to a seat, its stakes included."""
        insurance = 3 * (seat.bet // 2) if "insure" in seat.moves and natural(self.dealer) else 0
        if natural(self.dealer):
            return insurance + (seat.bet if seat.blackjack else 0)
        if seat.blackjack:
            return seat.bet * {"3:2": 25, "6:5": 22}[self.rules["blackjack_pays"]] // 10
        if "surrender" in seat.moves:
            return seat.bet // 2
        to_beat = points(self.dealer) if points(self.dealer) <= 21 else 0
        standing = [(points(hand.cards), hand.stake) for hand in seat.hands if points(hand.cards) <= 21]
        return sum(stake * ((ours > to_beat) + (ours >= to_beat)) for ours, stake in standing)

    def _play_hand(self, seat, hand, move):
        if move == "split":
            behind = next(at for at, each in enumerate(seat.hands, start=1) if each is hand)
            seat.hands.insert(behind, Hand([hand.cards.pop()], seat.bet))
            return
        hand.ended = move != "hit"
        hand.stake += seat.cost(move)
        if move in ("hit", "double"):
            self._draw(hand)

    def _draw(self, hand):
        hand.cards.append(next(self._shoe))
        hand.ended |= points(hand.cards) >= 21

    def _carry_on(self):
        if not natural(self.dealer):
            for seat in self.seats:
                while (hand := seat.hand) and len(hand.cards) == 1:
                    self._draw(hand)
                    hand.ended = hand.ended or self.choices(seat) == ["stand"]
                if hand:
                    self.turn = seat
                    return
            self._dealer_draws()
        self.turn, self.over, self._shoe = None, True, None

    def _dealer_draws(self):
        alive = any(points(hand.cards) <= 21 for seat in self.seats for hand in seat.hands)
        if len(self.dealer) == 1 and (alive or any("insure" in seat.moves for seat in self.seats)):
            self.dealer.append(next(self._shoe))
        playing = [seat for seat in self.seats if not seat.blackjack and "surrender" not in seat.moves]
        if any(points(hand.cards) <= 21 for seat in playing for hand in seat.hands):
            hits_soft = self.rules["soft17"] == "hit"
            while points(self.dealer) < 17 or (
                hits_soft and (points(self.dealer), hard(self.dealer)) == (17, 7)
            ):
                self.dealer.append(next(self._shoe))
