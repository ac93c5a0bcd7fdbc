"""What a server may show in place of the word "chips"."""

import re
import unicodedata

from bot.model.amounts import is_multiplier
from bot.model.refusals import BadSymbol, SymbolIsNumber

LONGEST_SIGN = 5

_CUSTOM_EMOJI = re.compile(r"<a?:\w{2,32}:\d{17,20}>", re.ASCII)
_PICTURE = "[\u00a9\u00ae\u203c-\u2bff\u3030\u303d\u3297\u3299\U0001f000-\U0001faff]"
_STYLED = f"{_PICTURE}[\ufe0f\U0001f3fb-\U0001f3ff]?"  # drawn in colour, or with a skin tone
_EMOJI = re.compile(
    f"{_STYLED}(\u200d{_STYLED}){{0,3}}"
    "|[\U0001f1e6-\U0001f1ff]{2}"  # a country's flag
    "|\U0001f3f4[\U000e0061-\U000e007a]{4,6}\U000e007f"  # a region's
)
_BLANK = "\u115f\u1160\u2800\u3164\uffa0"


def read_symbol(typed: str) -> str:
    """One emoji or a short sign. It is shown unescaped, so it holds nothing that Discord would act on."""
    symbol = typed.strip()
    if is_multiplier(symbol):
        raise SymbolIsNumber(symbol)
    if _CUSTOM_EMOJI.fullmatch(symbol) or _is_emoji(symbol) or _is_sign(symbol):
        return symbol
    raise BadSymbol(LONGEST_SIGN)


def _is_emoji(text: str) -> bool:
    # The pattern's ranges also hold unseen characters. "Cn" is an emoji newer than this Python.
    shown = (char for char in text if char != "\u200d" and char < "\U000e0000")
    return bool(_EMOJI.fullmatch(text)) and all(
        unicodedata.category(char) not in ("Cf", "Zs", "No") and char not in _BLANK for char in shown
    )


def _is_sign(text: str) -> bool:
    """Letters and currency signs. A digit, or right-to-left text, would change how the amount reads."""
    return 0 < len(text) <= LONGEST_SIGN and all(
        (char.isalpha() or unicodedata.category(char) == "Sc")
        and unicodedata.bidirectional(char) not in ("R", "AL")
        and char not in _BLANK
        for char in text
    )
