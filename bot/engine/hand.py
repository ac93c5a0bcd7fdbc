"""One hand of a player, and how it fares against the dealer."""

from enum import Enum, auto
from typing import NamedTuple

from bot.engine.cards import ACE, Card, Total, total, value
from bot.engine.chips import Chips
from bot.engine.rules import Rules


class Outcome(Enum):
    BLACKJACK = auto()
    WIN = auto()
    PUSH = auto()
    LOSS = auto()
    BUST = auto()
    SURRENDER = auto()


def is_blackjack(cards: tuple[Card, ...]) -> bool:
    return len(cards) == 2 and total(cards).points == 21


class Hand(NamedTuple):
    cards: tuple[Card, ...]
    stake: Chips
    split: bool = False
    doubled: bool = False
    stood: bool = False
    surrendered: bool = False

    @property
    def total(self) -> Total:
        return total(self.cards)

    @property
    def blackjack(self) -> bool:
        return not self.split and is_blackjack(self.cards)

    @property
    def split_ace(self) -> bool:
        return self.split and value(self.cards[0]) == ACE

    @property
    def finished(self) -> bool:
        return self.stood or self.doubled or self.surrendered or self.total.points >= 21

    @property
    def awaits_dealer(self) -> bool:
        """Whether the dealer's draw can still decide this hand."""
        return not (self.surrendered or self.blackjack or self.total.points > 21)

    def outcome(self, dealer: tuple[Card, ...]) -> Outcome:
        points, to_beat = self.total.points, total(dealer).points
        if self.surrendered:
            return Outcome.SURRENDER
        if points > 21:
            return Outcome.BUST
        if is_blackjack(dealer):
            return Outcome.PUSH if self.blackjack else Outcome.LOSS
        if self.blackjack:
            return Outcome.BLACKJACK
        if to_beat > 21 or points > to_beat:
            return Outcome.WIN
        return Outcome.PUSH if points == to_beat else Outcome.LOSS

    def net(self, dealer: tuple[Card, ...], rules: Rules) -> Chips:
        match self.outcome(dealer):
            case Outcome.BLACKJACK:
                wins, per = rules.blackjack_odds
                return self.stake * wins // per
            case Outcome.WIN:
                return self.stake
            case Outcome.PUSH:
                return 0
            case Outcome.SURRENDER:
                return -self.stake // 2
            case Outcome.LOSS | Outcome.BUST:
                return -self.stake
