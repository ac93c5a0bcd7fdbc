"""Cards as ASCII art that is narrow enough for a phone, or in words for a screen reader."""

from collections.abc import Sequence
from functools import cache

from bot.engine.cards import Card
from bot.engine.rules import Rules
from bot.model.settings import CardStyle
from bot.screens.language import Language, later

COLUMNS = 26
"""What a phone shows of a code block inside a message's frame."""
FACE_DOWN: Card = "??"

_CARD, _COVERED = 5, 3
_SIDE_BY_SIDE = (COLUMNS + 1) // (_CARD + 1)
_OVERLAPPED = (COLUMNS - _CARD) // _COVERED + 1
# U+FE0E asks phones for the plain glyph, where they would draw an emoji.
_SYMBOLS = {"S": "♠\ufe0e", "H": "♥\ufe0e", "D": "♦\ufe0e", "C": "♣\ufe0e"}


_RANKS = {"A": later("ace"), "J": later("jack"), "Q": later("queen"), "K": later("king")}
_SUITS = {
    # Translators: in each suit, {rank} is a number from 2 to 10, or your word for ace, jack, queen or king.
    "S": later("{rank} of spades"),
    "H": later("{rank} of hearts"),
    "D": later("{rank} of diamonds"),
    "C": later("{rank} of clubs"),
}


def picture(lang: Language, cards: Sequence[Card], style: CardStyle) -> str:
    """The cards in order, on lines of their own. Long hands overlap, then wrap."""
    if style is CardStyle.WORDS:
        return f"*{inline(lang, cards, style)}*"
    letters, overlap = style is CardStyle.LETTERS, len(cards) > _SIDE_BY_SIDE
    rows = (_row(cards[at : at + _OVERLAPPED], letters, overlap) for at in range(0, len(cards), _OVERLAPPED))
    return "```\n" + "\n".join(rows) + "\n```"


def dealer_shown(upcard: Card, rules: Rules) -> tuple[Card, ...]:
    """The dealer's cards while the players decide."""
    return (upcard, FACE_DOWN) if rules.peeks else (upcard,)


def fit_in_a_row(hands: Sequence[Sequence[Card]]) -> bool:
    return sum(_CARD + 1 + _COVERED * (len(cards) - 1) for cards in hands) - 1 <= COLUMNS


def side_by_side(lang: Language, hands: Sequence[Sequence[Card]], style: CardStyle) -> str:
    """Split hands that `fit_in_a_row`, each overlapped."""
    if style is CardStyle.WORDS:
        return "\n".join(picture(lang, cards, style) for cards in hands)
    drawn = (_row(cards, style is CardStyle.LETTERS, overlap=True).splitlines() for cards in hands)
    return "```\n" + "\n".join(map(" ".join, zip(*drawn, strict=True))) + "\n```"


def inline(lang: Language, cards: Sequence[Card], style: CardStyle) -> str:
    """`10♠ 7♥`, in backticks so that Discord leaves the suits as text."""
    if style is CardStyle.WORDS:
        return lang.listed([_name(lang, card) for card in cards])
    return f"`{' '.join(label(card, style is CardStyle.LETTERS) for card in cards)}`"


def _name(lang: Language, card: Card) -> str:
    if card == FACE_DOWN:
        return lang.say("a card face down")
    return lang.say(_SUITS[card[1]], rank=rank_name(lang, card))


def rank_name(lang: Language, card: Card) -> str:
    """`7`, `10`, `king`."""
    rank, _ = _face(card, letters=True)
    return lang.say(_RANKS[rank]) if rank in _RANKS else rank


def label(card: Card, letters: bool) -> str:
    return "".join(_face(card, letters))


def _face(card: Card, letters: bool) -> tuple[str, str]:
    rank, suit = card[0], card[1]
    return "10" if rank == "T" else rank, suit if letters else _SYMBOLS[suit]


def _row(cards: Sequence[Card], letters: bool, overlap: bool) -> str:
    last = len(cards) - 1
    drawn = [_draw(card, letters, covered=overlap and at < last) for at, card in enumerate(cards)]
    return "\n".join(map(("" if overlap else " ").join, zip(*drawn, strict=True)))


@cache
def _draw(card: Card, letters: bool, *, covered: bool) -> tuple[str, str, str, str]:
    """The suit goes under the frame: a symbol is not as wide as a letter, and bends any edge after it."""
    if card == FACE_DOWN:
        return ".---.", "|///|", "'---'", "     "
    rank, suit = _face(card, letters)
    if covered:
        return ".--", f"|{rank:2}", "'--", f" {suit} "
    return ".---.", f"|{rank:^3}|", "'---'", f"  {suit}  "
