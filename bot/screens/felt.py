"""The parts of a round that solo play and tables show alike."""

from bot.engine.cards import total
from bot.engine.chips import Chips
from bot.engine.hand import Hand, is_blackjack
from bot.engine.round import Round
from bot.screens import art, words


def dealer(now: Round, letters: bool) -> str:
    """The only place that draws the dealer's cards, so the only one that could show the hole card."""
    if not now.finished:
        return f"Dealer shows {words.upcard(now.upcard)}\n{art.picture((now.upcard, art.FACE_DOWN), letters)}"
    holding = "blackjack" if is_blackjack(now.dealer) else words.points(now.dealer)
    verb = "busts with" if total(now.dealer).points > 21 else "has"
    return f"Dealer {verb} {holding}\n{art.picture(now.dealer, letters)}"


def holding(hand: Hand) -> str:
    """`soft 17`, `blackjack`, `24, bust`, `19, doubled`."""
    if hand.blackjack:
        return "blackjack"
    if len(hand.cards) == 1:
        return "waiting"
    notes = (
        ", doubled" * hand.doubled,
        ", bust" * (hand.total.points > 21),
        ", surrendered" * hand.surrendered,
    )
    return words.points(hand.cards) + "".join(notes)


def result(net: Chips) -> str:
    if not net:
        return "breaks even"
    return f"{'wins' if net > 0 else 'loses'} {words.chips(abs(net))}"
