"""Finding round records in a file, a message or the host's export."""

import re
from collections.abc import Iterator
from typing import BinaryIO

from bot.engine.record import Record
from bot.files.decoding import decode
from bot.files.json_text import value_at
from bot.files.record_shape import as_record
from bot.files.types import MAX_RECORD, BadFile, Problem

_PART = 2**20
_EXPORTED_LINE = re.compile(rb'\{"format".*\}\r?\n')


def read_records(stream: BinaryIO) -> Iterator[Record]:
    """Every `{` outside a record starts one, so fences and chat are passed over but damage never is."""
    line, found = 1, False
    for text in map(_text, _parts(stream)):
        first_line, end = line, 0
        while (start := text.find("{", end, end + MAX_RECORD)) >= 0:
            line += text.count("\n", end, start)
            members, end = value_at(text, start, first_line)
            if end - start > MAX_RECORD:
                raise BadFile(Problem.RECORD_TOO_LARGE, line)
            yield as_record(members, line)
            line, found = line + text.count("\n", start, end), True
        if len(text) - end > MAX_RECORD:
            raise BadFile(Problem.RECORD_TOO_LARGE, line)
        line += text.count("\n", end)
    if not found:
        raise BadFile(Problem.NO_RECORD)


def _parts(stream: BinaryIO) -> Iterator[bytes]:
    """An export can be larger than the memory, so it is cut between its lines. Other records come whole."""
    while part := stream.read(_PART) + stream.readline(MAX_RECORD):
        ends_with_record = _EXPORTED_LINE.fullmatch(part, part.rfind(b"\n", 0, -1) + 1)
        yield part if ends_with_record or b"{" not in part else part + stream.read()


def _text(data: bytes) -> str:
    text = decode(data)
    if text is None or "\0" in text:
        raise BadFile(Problem.NOT_TEXT)
    # Web pages indent with no-break spaces, which JSON does not allow.
    return text.replace("\xa0", " ")
