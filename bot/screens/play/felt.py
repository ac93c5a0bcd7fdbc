"""The parts of a round that solo play and tables show alike."""

from bot.casino.play.views import View
from bot.engine.cards import total
from bot.engine.chips import Chips
from bot.engine.hand import Hand, is_blackjack
from bot.model.settings import CardStyle
from bot.screens import art, words
from bot.screens.language import ENGLISH
from bot.store.encoding import round_name


def dealer(view: View, letters: CardStyle) -> str:
    if not view.finished:
        (upcard,) = view.dealer
        return f"Dealer shows {words.upcard(ENGLISH, upcard)}\n{art.picture(ENGLISH, (upcard, art.FACE_DOWN), letters)}"
    holding = "blackjack" if is_blackjack(view.dealer) else words.points(ENGLISH, view.dealer)
    bust = ", bust" * (total(view.dealer).points > 21)
    return f"Dealer has {holding}{bust}\n{art.picture(ENGLISH, view.dealer, letters)}"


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
    return words.points(ENGLISH, hand.cards) + "".join(notes)


def result(net: Chips) -> str:
    if not net:
        return "breaks even"
    return f"{'wins' if net > 0 else 'loses'} {words.chips(abs(net))}"


def small_print(round_id: int, caption: str, commitment: str | None) -> str:
    """As code and not in the footer, so that it wraps on a phone and can be copied."""
    promise = f" · {caption} `{commitment}`" if commitment else ""
    return f"\nRound `{round_name(round_id)}`{promise}"
