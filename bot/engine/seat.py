"""One player's part in a round."""

from typing import NamedTuple

from bot.engine.cards import value
from bot.engine.chips import Chips
from bot.engine.hand import Hand
from bot.engine.rules import Move, Rules, may_double


class Seat(NamedTuple):
    bet: Chips
    hands: tuple[Hand, ...]
    moves: tuple[Move, ...] = ()

    @property
    def insurance(self) -> Chips:
        return self.cost(Move.INSURE) if Move.INSURE in self.moves else 0

    @property
    def staked(self) -> Chips:
        return sum(hand.stake for hand in self.hands) + self.insurance

    @property
    def in_play(self) -> int | None:
        """Which hand comes next; None once all are played."""
        for index, hand in enumerate(self.hands):
            if not hand.finished:
                return index
        return None

    def cost(self, move: Move) -> Chips:
        """The further stake that a move takes."""
        if move is Move.INSURE:
            return self.bet // 2
        return self.bet if move in (Move.DOUBLE, Move.SPLIT) else 0

    def choices(self, rules: Rules) -> tuple[Move, ...]:
        """What this seat's next hand may do when its turn comes."""
        if (index := self.in_play) is None:
            return ()
        hand = self.hands[index]
        draws = rules.hit_split_aces or not hand.split_ace
        moves = [Move.HIT, Move.STAND] if draws else [Move.STAND]
        if len(hand.cards) == 2:
            if draws and (rules.das or not hand.split) and may_double(rules.double, hand.total):
                moves.append(Move.DOUBLE)
            room = len(self.hands) < rules.max_hands and (rules.resplit_aces or not hand.split_ace)
            if room and value(hand.cards[0]) == value(hand.cards[1]):
                moves.append(Move.SPLIT)
            if rules.surrender and not hand.split:
                moves.append(Move.SURRENDER)
        return tuple(moves)

    def with_hands(self, index: int, *hands: Hand) -> "Seat":
        """This seat with `hands` in the place of the one at `index`."""
        return Seat(self.bet, self.hands[:index] + hands + self.hands[index + 1 :], self.moves)
