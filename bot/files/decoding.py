"""The one place where a file's bytes become text."""

from charset_normalizer import from_bytes

# Each further code page makes the guess worse for these, since a short file fits almost any of them.
_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1251", "cp1252"]


def decode(data: bytes) -> str | None:
    """None for a file that is not text."""
    readings = from_bytes(
        data,
        cp_isolation=_ENCODINGS,
        chunk_size=4096,  # a settings file is then judged whole
        threshold=100,  # emoji and decorated names look like noise, and are still text
        language_threshold=0.5,  # the English names of settings and columns say little about the values
        preemptive_behaviour=False,  # "encoding: …" in one of these files is somebody's text
    )
    # They come best first, but bytes are never valid UTF-8 by chance, however odd the text looks.
    best = max(readings, key=lambda each: each.encoding == "utf_8", default=None)
    return None if best is None else str(best)
