"""JSON, read by the standard parser, with a named problem for each way in which that fails."""

import json
import re
from collections import Counter
from typing import Any

from bot.files.types import BadFile, Problem

_BETWEEN = r"(?:[\s\ufeff\x1a]+|```\w*|//[^\r\n]*)*+"
"""What may surround a document: code fences, comments, and the marks that joining files leaves behind."""
_GAP = re.compile(_BETWEEN)
_START = re.compile(_BETWEEN + r'(?:\{|\[\s*+(?:[\[\]{"]|\Z))')
"""Not any bracket: a table's title may start with a tag such as [EU]."""
_EMOJI = re.compile("[\U00010000-\U0010ffff]+")
_UNFINISHED = re.compile(r'\s*+(?:"[^\r\n]*+(?<![}\]])|[\w.+\\-]*+)\s*+')


def is_json(text: str) -> bool:
    return bool(_START.match(text))


def narrowed(text: str) -> str:
    """The same JSON with its emoji escaped, as one emoji makes each character of a text take four bytes."""
    return _EMOJI.sub(lambda emoji: json.dumps(emoji[0])[1:-1], text)


def documents(text: str) -> list[Any]:
    """Most files hold one. MongoDB exports one on each line, and people join the pages of a leaderboard."""
    found, end = [], 0
    while (start := _past_gap(text, end)) < len(text):
        document, end = value_at(text, start)
        found.append(document)
    return found


def value_at(text: str, start: int, first_line: int = 1) -> tuple[Any, int]:
    """As `json.loads`, for a value that other text may follow. Also gives the position after it."""
    try:
        return _DECODER.raw_decode(text, start)
    except json.JSONDecodeError as error:
        problem = Problem.CUT_SHORT if _UNFINISHED.fullmatch(text, error.pos) else Problem.BAD_JSON
        raise BadFile(problem, first_line + error.lineno - 1, text[error.pos : error.pos + 20]) from None
    except ValueError:  # a number of thousands of digits, which Python will not convert
        line = first_line + text.count("\n", 0, start)
        raise BadFile(Problem.BAD_JSON, line, text[start : start + 20]) from None
    except RecursionError:
        raise BadFile(Problem.TOO_DEEP) from None


def _past_gap(text: str, at: int) -> int:
    gap = _GAP.match(text, at)
    return gap.end() if gap else at


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Programs disagree on which of two equal keys counts, so neither can be trusted."""
    members = dict(pairs)
    if len(members) < len(pairs):
        raise BadFile(Problem.KEY_TWICE, value=Counter(key for key, _ in pairs).most_common(1)[0][0])
    return members


_DECODER = json.JSONDecoder(object_pairs_hook=_object)
