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


def closings(text: str, depth: int = 0) -> Iterator[tuple[int, int]]:
    """For each closing bracket, the position after it and the depth that is left."""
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


def parse(text: str, first_line: int = 1) -> tuple[Any, int]:
    """The first value and the position after it. Run `closings` first, to bound the nesting."""
    try:
        return DECODER.raw_decode(text)
    except json.JSONDecodeError as error:
        raise damage(text, error.pos, first_line) from None


def damage(text: str, at: int, first_line: int, *, whole: bool = True) -> BadFile:
    """The refusal of a text that goes wrong at a position. One that is not `whole` has more to follow."""
    ended = _UNFINISHED.fullmatch(text[at:].strip()) and not text.rstrip().endswith(("}", "]"))
    problem = Problem.CUT_SHORT if whole and (ended or at == len(text)) else Problem.BAD_JSON
    return BadFile(problem, first_line + text.count("\n", 0, at), text[at : at + 20].strip())


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Programs disagree on which of two equal keys counts, so neither can be trusted."""
    members = dict(pairs)
    if len(members) < len(pairs):
        raise BadFile(Problem.KEY_TWICE, value=Counter(key for key, _ in pairs).most_common(1)[0][0])
    return members


DECODER = json.JSONDecoder(
    object_pairs_hook=_object, parse_int=Number, parse_float=Number, parse_constant=Number
)
