"""A place in a long JSON text, of which only a window is held."""

import json
import re
from collections.abc import Iterable

from bot.files.strict_json import DECODER, closings, damage
from bot.files.types import MAX_CELL, MAX_DEPTH, MAX_ROWS, BadFile, Problem

WINDOW = 2**15
"""Characters. At least this many lie ahead of the cursor, unless the text ends first."""
MAX_VALUES = 15 * MAX_ROWS
"""This bounds the time that a file can take."""

_SPACE = re.compile(r"[ \t\n\r]*")
_IN_STRING = re.compile(r'(?:[^"\\\x00-\x1f]+|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})*')
_IN_NUMBER = re.compile(r"[-+.0-9eE]*")


class Cursor:
    def __init__(self, chunks: Iterable[str]) -> None:
        self._chunks, self._ended = iter(chunks), False
        self._text, self._at, self._first_line = "", 0, 1
        self._values = 0

    @property
    def line(self) -> int:
        return self._first_line + self._text.count("\n", 0, self._at)

    def skip(self, run: re.Pattern[str]) -> str:
        """Pass over a run of any length. Returns the character after it, or nothing at the end."""
        while True:
            match = run.match(self._text, self._at)
            assert match
            self._at = match.end()
            if self._ended or len(self._text) - self._at >= WINDOW:
                return self._text[self._at : self._at + 1]
            chunk = next(self._chunks, None)
            self._first_line, self._ended = self.line, chunk is None
            self._text, self._at = self._text[self._at :] + (chunk or ""), 0

    def peek(self) -> str:
        return self.skip(_SPACE)

    def take(self, marks: str) -> str:
        if not (mark := self.peek()) or mark not in marks:
            raise self._damage(self._at)
        self._at += 1
        return mark

    def key(self) -> str:
        if self.peek() != '"':
            raise self._damage(self._at)
        key = self._scalar()
        self.take(":")
        return key

    def small_value(self, depth: int) -> str | None:
        """The text of the next value, or None for an array or object that must be taken apart."""
        self._values += 1
        if self._values > MAX_VALUES:
            raise BadFile(Problem.TOO_MANY_ROWS)
        if self.peek() not in ("[", "{"):
            return self._scalar()
        try:
            _, end = DECODER.raw_decode(self._text, self._at)
        except json.JSONDecodeError:  # if it is damaged rather than long, taking it apart finds the place
            return None
        except RecursionError:
            raise BadFile(Problem.TOO_DEEP) from None
        text, self._at = self._text[self._at : end], end
        if depth + text.count("[") + text.count("{") > MAX_DEPTH:
            for _ in closings(text, depth):
                pass
        return text

    def _scalar(self) -> str:
        start = self._at
        try:
            _, end = DECODER.raw_decode(self._text, start)
        except json.JSONDecodeError as error:
            if not self._text.startswith('"', start):
                raise self._damage(error.pos) from None
        else:
            if end - start < WINDOW // 2:
                self._at = end
                return self._text[start:end]
        return self._long_scalar()

    def _long_scalar(self) -> str:
        """No id or amount is so long, so only its start is kept, to be quoted in a refusal."""
        quoted = self._text[self._at] == '"'
        self._at += quoted
        start = self._text[self._at : self._at + MAX_CELL]
        if self.skip(_IN_STRING if quoted else _IN_NUMBER) != '"' and quoted:
            raise self._damage(self._at)
        self._at += quoted
        return json.dumps(f"{start}...")

    def _damage(self, at: int) -> BadFile:
        return damage(self._text, at, self._first_line, whole=self._ended)
