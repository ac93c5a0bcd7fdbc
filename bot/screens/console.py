"""Discord's markup, drawn as well as a terminal can."""

import re
import unicodedata
from datetime import UTC, datetime

from rich.text import Text

from bot.screens.screen import Tone

_COLOURS = {Tone.GOOD: "green", Tone.GOLD: "yellow", Tone.BAD: "red"}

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
_RED_SUIT = r"[♥♦]|[HD]\b"
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\ufe0e\u2068\u2069"))
_TO_ASCII = str.maketrans(
    {"−": "-", "–": "-", "▶": ">", "·": "|", "“": '"', "”": '"', "’": "'", "…": "...", "×": "x", "½": "1/2"}
    | {"→": "->", "÷": "/"}
)


def draw(text: str, tone: Tone = Tone.PLAIN, *, unicode: bool = True) -> Text:
    """Headings take the colour of the tone. rich's Markdown would rewrap the lines and box the cards."""
    text = text.translate(_INVISIBLE).translate(_TO_ASCII)
    return _marked_up(text if unicode else _without_emoji(text), tone)


def _marked_up(text: str, tone: Tone, style: str = "") -> Text:
    drawn, end = Text(style=style), 0
    for found in _MARKUP.finditer(text):
        drawn.append(text[end : found.start()]).append(_part(found, tone))
        end = found.end()
    return drawn.append(text[end:])


def _part(found: re.Match[str], tone: Tone) -> Text:
    assert found.lastgroup
    inner = found[found.lastgroup]
    match found.lastgroup:
        case "block" | "code":
            cards = Text(inner)
            cards.highlight_regex(_RED_SUIT, "red")
            return cards
        case "heading":
            return _marked_up(inner, tone, f"bold {_COLOURS.get(tone, '')}")
        case "small":
            return _marked_up(inner, tone, "dim")
        case "bold":
            return _marked_up(inner, tone, "bold")
        case "time":
            return Text(f"on {datetime.fromtimestamp(int(inner), UTC):%Y-%m-%d}")
        case _:
            return Text(inner)


def _without_emoji(text: str) -> str:
    """Each goes with the space after it, so that no gap is left."""
    return re.sub(
        r"([^\x00-\x7f])\ufe0f? ?",
        lambda found: "" if unicodedata.category(found[1]) == "So" else found[0],
        text,
    )
