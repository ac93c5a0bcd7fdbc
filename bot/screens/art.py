"""Cards as ASCII art, narrow enough for a phone."""

from collections.abc import Sequence
from functools import cache

from bot.engine.cards import Card

COLUMNS = 28
FACE_DOWN: Card = "??"

_CARD, _COVERED = 5, 3
_SIDE_BY_SIDE = (COLUMNS + 1) // (_CARD + 1)
_OVERLAPPED = (COLUMNS - _CARD) // _COVERED + 1
# U+FE0E asks phones for the plain glyph, since an emoji is wider and bends the frame.
_SYMBOLS = {"S": "♠\ufe0e", "H": "♥\ufe0e", "D": "♦\ufe0e", "C": "♣\ufe0e"}


def picture(cards: Sequence[Card], letters: bool) -> str:
    """A code block of the cards in order. Long hands overlap, then wrap."""
    overlap = len(cards) > _SIDE_BY_SIDE
    rows = (_row(cards[at : at + _OVERLAPPED], letters, overlap) for at in range(0, len(cards), _OVERLAPPED))
    return "```\n" + "\n".join(rows) + "\n```"


def inline(cards: Sequence[Card], letters: bool) -> str:
    """`10♠ 7♥`, in backticks so that Discord leaves the suits as text."""
    return f"`{' '.join(label(card, letters) for card in cards)}`"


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
    if card == FACE_DOWN:
        return ".---.", "|///|", "|///|", "'---'"
    rank, suit = _face(card, letters)
    if covered:
        return ".--", f"|{rank:2}", f"| {suit}", "'--"
    return ".---.", f"|{rank:3}|", f"|  {suit}|", "'---'"
