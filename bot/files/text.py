"""Finding out how a text file is encoded."""

import codecs

from bot.files.types import BadFile, Problem

# UTF-32's little-endian mark starts with UTF-16's, so it comes first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_BINARY = (b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"SQLite format")
_SAMPLE = 512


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


def decode(data: bytes) -> str:
    """A whole file, with line feeds for line ends."""
    codec = encoding(data)
    try:
        text = data.decode(codec)
    except UnicodeDecodeError:
        if codec != "utf-8":
            raise BadFile(Problem.NOT_TEXT) from None
        # Code pages agree on digits and separators, and names are not read, so any one will do.
        text = data.removeprefix(codecs.BOM_UTF8).decode("cp1252", "replace")
    # DOS tools end a file with Ctrl-Z, and joining files leaves byte order marks inside.
    text = text.rstrip("\x1a").replace("\ufeff", "")
    if "\0" in text:
        raise BadFile(Problem.NOT_TEXT)
    return text.replace("\r\n", "\n").replace("\r", "\n")
