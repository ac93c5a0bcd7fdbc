"""A round of blackjack, for any number of seats. A move never changes one, but gives the next."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from bot.engine.cards import ACE, Card, total, value
from bot.engine.chips import Chips
from bot.engine.hand import Hand, is_blackjack
from bot.engine.rules import INSURANCE_MOVES, Move, Rules
from bot.engine.seat import Seat
from bot.engine.shuffle import Shoe


class Phase(Enum):
    INSURANCE = auto()
    PLAYING = auto()
    FINISHED = auto()


class IllegalMove(Exception):
    def __init__(self, seat: int, move: Move) -> None:
        super().__init__(seat, move)
        self.seat, self.move = seat, move


class Round(NamedTuple):
    rules: Rules
    shoe: Shoe
    drawn: int
    """How many cards have left the shoe."""
    dealer: tuple[Card, ...]
    seats: tuple[Seat, ...]
    phase: Phase
    turn: int | None = None
    """The seat to move. None under insurance, where all answer at once, and at the end."""

    @property
    def upcard(self) -> Card:
        return self.dealer[0]

    @property
    def finished(self) -> bool:
        return self.phase is Phase.FINISHED

    def legal_moves(self, seat: int) -> tuple[Move, ...]:
        """What a seat may do now. Buttons and validation both ask here."""
        if self.phase is Phase.INSURANCE:
            return () if self.seats[seat].moves else INSURANCE_MOVES
        return self.seats[seat].choices(self.rules) if seat == self.turn else ()

    def play(self, seat: int, move: Move) -> "Round":
        """The round after a move, carried on to the next decision or to the end."""
        if move not in self.legal_moves(seat):
            raise IllegalMove(seat, move)
        bet, hands, moves = self.seats[seat]
        moved = _with_seat(self, seat, Seat(bet, hands, (*moves, move)))
        if move not in INSURANCE_MOVES:
            return _next_turn(_play_hand(moved, seat, move))
        return _peek(moved) if all(each.moves for each in moved.seats) else moved

    def insurance_net(self, seat: int) -> Chips:
        insurance = self.seats[seat].insurance
        return 2 * insurance if is_blackjack(self.dealer) else -insurance

    def net(self, seat: int) -> Chips:
        """What a seat has won or lost in a finished round."""
        hands = self.seats[seat].hands
        return sum(hand.net(self.dealer, self.rules) for hand in hands) + self.insurance_net(seat)


def deal(rules: Rules, bets: Sequence[Chips], shoe: Shoe) -> Round:
    """A card to each seat, the upcard, a second card to each seat, and the hole card if there is one."""
    if not 1 <= len(bets) <= rules.max_seats:
        raise ValueError(len(bets))
    lap = len(bets) + 1
    seats = tuple(Seat(bet, (Hand((shoe[i], shoe[lap + i]), bet),)) for i, bet in enumerate(bets))
    dealer = (shoe[lap - 1], shoe[2 * lap - 1]) if rules.peeks else (shoe[lap - 1],)
    dealt = Round(rules, shoe, 2 * len(bets) + len(dealer), dealer, seats, Phase.INSURANCE)
    return dealt if value(dealt.upcard) == ACE else _peek(dealt)


def replay(dealt: Round, moves: Sequence[Sequence[Move]]) -> Iterator[tuple[int, Round]]:
    """Play each seat's moves in table order. Yields the seat that moved and the round after."""
    answers = int(dealt.phase is Phase.INSURANCE)
    for part in (slice(answers), slice(answers, None)):
        for seat, made in enumerate(moves):
            for move in made[part]:
                dealt = dealt.play(seat, move)
                yield seat, dealt


def _with_seat(now: Round, index: int, seat: Seat, drew: int = 0) -> Round:
    seats = (*now.seats[:index], seat, *now.seats[index + 1 :])
    return Round(now.rules, now.shoe, now.drawn + drew, now.dealer, seats, now.phase, now.turn)


def _peek(now: Round) -> Round:
    return now._replace(phase=Phase.FINISHED) if is_blackjack(now.dealer) else _next_turn(now)


def _play_hand(now: Round, index: int, move: Move) -> Round:
    seat = now.seats[index]
    at = seat.in_play
    assert at is not None
    hand = seat.hands[at]
    if move is Move.SPLIT:
        halves = (Hand((card,), seat.bet, split=True) for card in hand.cards)
        return _with_seat(now, index, seat.with_hands(at, *halves))
    if move is Move.DOUBLE:
        hand = hand._replace(stake=2 * hand.stake, doubled=True)
    elif move is Move.STAND:
        hand = hand._replace(stood=True)
    elif move is Move.SURRENDER:
        hand = hand._replace(surrendered=True)
    draws = move in (Move.HIT, Move.DOUBLE)
    if draws:
        hand = hand._replace(cards=(*hand.cards, now.shoe[now.drawn]))
    return _with_seat(now, index, seat.with_hands(at, hand), drew=draws)


def _next_turn(now: Round) -> Round:
    for index in range(now.turn or 0, len(now.seats)):
        while (at := now.seats[index].in_play) is not None:
            hand = now.seats[index].hands[at]
            if len(hand.cards) == 1:  # A split hand takes its second card only when its turn comes.
                now = _play_hand(now, index, Move.HIT)
            elif hand.split_ace and now.seats[index].choices(now.rules) == (Move.STAND,):
                now = _play_hand(now, index, Move.STAND)  # With no choice, no move is recorded.
            else:
                return now._replace(phase=Phase.PLAYING, turn=index)
    return _dealer_plays(now)


def _dealer_plays(now: Round) -> Round:
    dealer, drawn = now.dealer, now.drawn
    if len(dealer) == 1 and any(map(_awaits_second_card, now.seats)):
        dealer, drawn = (*dealer, now.shoe[drawn]), drawn + 1
    if any(hand.awaits_dealer for seat in now.seats for hand in seat.hands):
        while _dealer_hits(dealer, now.rules):
            dealer, drawn = (*dealer, now.shoe[drawn]), drawn + 1
    return Round(now.rules, now.shoe, drawn, dealer, now.seats, Phase.FINISHED)


def _awaits_second_card(seat: Seat) -> bool:
    """With no hole card: whether a dealer's blackjack would change what this seat is paid."""
    return bool(seat.insurance) or any(hand.total.points <= 21 for hand in seat.hands)


def _dealer_hits(cards: tuple[Card, ...], rules: Rules) -> bool:
    points, soft = total(cards)
    return points < 17 or (points == 17 and soft and rules.soft17 == "hit")
