"""Turning a file into text, however it is encoded."""

import codecs
import io
import re
from collections.abc import Iterator
from itertools import chain, pairwise

from bot.files.types import BadFile, Problem

CHUNK = 2**15
"""Characters. More than the longest row of a table."""

# UTF-32's little-endian mark starts with UTF-16's, so it comes first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_BINARY = (b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"SQLite format")
_SAMPLE = 512
_FENCE_OR_COMMENT = re.compile(r"(?<=\n) *(?:```\w*|// .*)(?=\n)")


def encoding(start: bytes) -> str:
    """The codec for a file that starts so. A byte order mark is left for the caller to drop."""
    if start.startswith(_BINARY):
        raise BadFile(Problem.NOT_TEXT)
    for mark, codec in _MARKS:
        if start.startswith(mark):
            return codec
    # With no mark, UTF-16 shows in the zero half of each ASCII character.
    sample = start[:_SAMPLE]
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if abs(even - odd) > len(sample) // 4:
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8"


class Text:
    """A whole file, with line feeds for line ends, and without code fences or `//` comments.

    It is decoded afresh for each pass, since one emoji makes a string take four bytes for every character.
    """

    def __init__(self, data: bytes) -> None:
        self._data, self._codec, self._errors = data, encoding(data), "strict"
        try:
            self._check()
        except UnicodeDecodeError:
            if self._codec != "utf-8":
                raise BadFile(Problem.NOT_TEXT) from None
            # Code pages agree on digits and separators, and names are not read, so any one will do.
            self._codec, self._errors = "cp1252", "replace"
            self._check()

    def count(self, character: str) -> int:
        return sum(chunk.count(character) for chunk in self)

    def __iter__(self) -> Iterator[str]:
        """Chunks that end with a line, unless that line is longer than `CHUNK`."""
        before = "\n"
        for chunk, following in pairwise(chain(self._decoded(), [""])):
            # DOS tools end a file with Ctrl-Z, and joining files leaves byte order marks inside.
            chunk = (chunk if following else chunk.rstrip("\x1a")).replace("\ufeff", "")
            if "```" in chunk or "// " in chunk:
                # With its neighbours, so that a part of a long line does not pass for a line.
                yield _FENCE_OR_COMMENT.sub("", before + chunk + (" " if following else "\n"))[1:-1]
            else:
                yield chunk
            before = "\n" if chunk.endswith("\n") else " "

    def _check(self) -> None:
        if any("\0" in chunk for chunk in self._decoded()):
            raise BadFile(Problem.NOT_TEXT)

    def _decoded(self) -> Iterator[str]:
        raw = io.BytesIO(self._data)
        raw.seek(len(codecs.BOM_UTF8) if self._data.startswith(codecs.BOM_UTF8) else 0)
        stream = io.TextIOWrapper(raw, self._codec, self._errors)
        while chunk := stream.read(CHUNK) + stream.readline(CHUNK):
            yield chunk
