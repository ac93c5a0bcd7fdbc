"""Discord's markup, drawn as well as a terminal can."""

import re
import unicodedata
from datetime import UTC, datetime
from typing import NamedTuple

from bot.screens.screen import Tone

# ANSI's codes to start a style and to end it.
_BOLD, _DIM, _RED, _GREEN, _YELLOW = (1, 22), (2, 22), (31, 39), (32, 39), (33, 39)
_COLOURS = {Tone.GOOD: _GREEN, Tone.GOLD: _YELLOW, Tone.BAD: _RED}

_MARKUP = re.compile(
    r"""
    \\(?P<escaped>.)
    | ```\n(?P<block>(?s:.*?))\n```
    | `(?P<code>[^`\n]+)`
    | ^\#{1,3}\ (?P<heading>.*)
    | ^-\#\ (?P<small>.*)
    | \*\*(?P<bold>(?:\\.|.)+?)\*\*
    | <t:(?P<time>\d+):\w>
    """,
    re.MULTILINE | re.VERBOSE,
)
_RED_SUIT = re.compile(r"[♥♦]|[HD]\b")
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\ufe0e\u2068\u2069"))
_TO_ASCII = str.maketrans(
    {"−": "-", "–": "-", "▶": ">", "·": "|", "“": '"', "”": '"', "’": "'", "…": "...", "×": "x", "½": "1/2"}
    | {"→": "->", "÷": "/"}
)


class Console(NamedTuple):
    colour: bool = False
    unicode: bool = True

    def draw(self, text: str, tone: Tone = Tone.PLAIN) -> str:
        """Headings take the colour of the tone."""
        text = text.translate(_INVISIBLE).translate(_TO_ASCII)
        return self._marked_up(text if self.unicode else _without_emoji(text), tone)

    def _marked_up(self, text: str, tone: Tone) -> str:
        return _MARKUP.sub(lambda found: self._part(found, tone), text)

    def _part(self, found: re.Match[str], tone: Tone) -> str:
        assert found.lastgroup
        inner = found[found.lastgroup]
        match found.lastgroup:
            case "block" | "code":
                return _RED_SUIT.sub(lambda suit: self._styled(suit[0], _RED), inner)
            case "heading":
                return self._styled(self._styled(self._marked_up(inner, tone), _BOLD), _COLOURS.get(tone))
            case "small":
                return self._styled(self._marked_up(inner, tone), _DIM)
            case "bold":
                return self._styled(self._marked_up(inner, tone), _BOLD)
            case "time":
                return f"on {datetime.fromtimestamp(int(inner), UTC):%Y-%m-%d}"
            case _:
                return inner

    def _styled(self, text: str, style: tuple[int, int] | None) -> str:
        return f"\x1b[{style[0]}m{text}\x1b[{style[1]}m" if self.colour and style else text


def _without_emoji(text: str) -> str:
    """Each goes with the space after it, so that no gap is left."""
    return re.sub(
        r"([^\x00-\x7f])\ufe0f? ?",
        lambda found: "" if unicodedata.category(found[1]) == "So" else found[0],
        text,
    )
