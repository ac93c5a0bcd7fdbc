"""JSON read with care: bounded nesting, no repeated keys, and numbers that keep their digits."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from bot.files.types import MAX_DEPTH, BadFile, Problem

_TOKEN = re.compile(r'"[^"\n]*"?|([\[{])|([\]}])')
_UNFINISHED = re.compile(r'"[^\n]*|[\w.+\\-]*')


class Number(str):
    """A JSON number as it was written, since a float would round an id."""

    __slots__ = ()


def closings(text: str) -> Iterator[tuple[int, int]]:
    """For each closing bracket, the position after it and the depth that is left."""
    depth = 0
    # Blanking the escapes leaves every position as it was.
    for token in _TOKEN.finditer(text.replace("\\\\", "__").replace('\\"', "__")):
        if token.lastindex == 1:
            depth += 1
            if depth > MAX_DEPTH:
                raise BadFile(Problem.TOO_DEEP)
        elif token.lastindex == 2:
            # Stray closers must not buy room for deeper nesting.
            depth = max(depth - 1, 0)
            yield token.end(), depth


def parse(text: str, start: int = 0, first_line: int = 1) -> tuple[Any, int]:
    """The value at `start` and the position after it. Run `closings` first, to bound the nesting."""
    try:
        return _DECODER.raw_decode(text, start)
    except json.JSONDecodeError as error:
        ended = _UNFINISHED.fullmatch(text[error.pos :].strip()) and not text.rstrip().endswith(("}", "]"))
        problem = Problem.CUT_SHORT if ended or error.pos == len(text) else Problem.BAD_JSON
        near = text[error.pos : error.pos + 20].strip()
        raise BadFile(problem, first_line + error.lineno - 1, near) from None


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Programs disagree on which of two equal keys counts, so neither can be trusted."""
    members = dict(pairs)
    if len(members) < len(pairs):
        raise BadFile(Problem.KEY_TWICE, value=Counter(key for key, _ in pairs).most_common(1)[0][0])
    return members


_DECODER = json.JSONDecoder(
    object_pairs_hook=_object, parse_int=Number, parse_float=Number, parse_constant=Number
)
