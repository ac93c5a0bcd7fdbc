"""Finding round records in a stream of text, in constant memory."""

import codecs
from collections.abc import Iterator
from typing import BinaryIO

from bot.engine.record import Record
from bot.files.record_shape import as_record
from bot.files.strict_json import closings, parse
from bot.files.text import encoding
from bot.files.types import MAX_RECORD, BadFile, Problem

_CHUNK = 16_384


def read_records(stream: BinaryIO) -> Iterator[Record]:
    """Every `{` outside a record starts one, so fences and chat are passed over but damage never is."""
    chunks = _text(stream)
    text, line, found = "", 1, False
    while (start := (text := _topped_up(text, chunks)).find("{", 0, MAX_RECORD)) >= 0:
        line += text.count("\n", 0, start)
        text = _topped_up(text[start:], chunks)
        members, end = parse(text[: _extent(text, line)], first_line=line)
        yield as_record(members, line)
        found = True
        line += text.count("\n", 0, end)
        text = text[end:]
    if len(text) > MAX_RECORD:
        raise BadFile(Problem.RECORD_TOO_LARGE, line)
    if not found:
        raise BadFile(Problem.NO_RECORD)


def _topped_up(text: str, chunks: Iterator[str]) -> str:
    """Longer than any record, unless the stream ends first."""
    while len(text) <= MAX_RECORD and (chunk := next(chunks, None)) is not None:
        text += chunk
    return text


def _extent(text: str, line: int) -> int:
    """How far the record at the start of the text runs."""
    for end, depth in closings(text[:MAX_RECORD]):
        if not depth:
            return end
    if len(text) > MAX_RECORD:
        raise BadFile(Problem.RECORD_TOO_LARGE, line)
    return len(text)


def _text(stream: BinaryIO) -> Iterator[str]:
    chunk = stream.read(_CHUNK)
    # Bytes in another code page can only be in names and comments, which are not checked.
    decoder = codecs.getincrementaldecoder(encoding(chunk))("replace")
    while chunk:
        text = decoder.decode(chunk)
        if "\0" in text:
            raise BadFile(Problem.NOT_TEXT)
        # Web pages indent with no-break spaces, which JSON does not allow.
        yield text.replace("\xa0", " ")
        chunk = stream.read(_CHUNK)
