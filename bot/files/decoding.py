"""The one place where a file's bytes become text."""

import re

from charset_normalizer import from_bytes

_CYRILLIC, _WESTERN = "cp1251", "cp1252"
# Each further code page makes the guess worse for these, since a short file fits almost any of them.
_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", _CYRILLIC, _WESTERN]
_CYRILLIC_WORD = re.compile(rb"[\xc0-\xff]{3}|\xf0")
"""In the Western code page, these would be three accented letters in a row, or the Icelandic eth."""


def decode(data: bytes) -> str | None:
    """None for a file that is not text."""
    found = from_bytes(
        data,
        cp_isolation=_ENCODINGS,
        threshold=100,  # emoji and decorated names look like noise, and are still text
        preemptive_behaviour=False,  # "encoding: …" in one of these files is somebody's text
    )
    if (best := found.best()) is None:
        return None
    readings = {each.encoding: each for each in found}
    if best.encoding in (_CYRILLIC, _WESTERN):
        # The library goes by the language, and the English names of settings and columns mislead it.
        best = readings.get(_CYRILLIC if _CYRILLIC_WORD.search(data) else _WESTERN, best)
    # Bytes are never valid UTF-8 by chance, however odd the text looks.
    return str(readings.get("utf_8", best))
