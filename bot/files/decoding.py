"""The one place where a file's bytes become text."""

from charset_normalizer import from_bytes


def decode(data: bytes) -> str | None:
    """None for a file that is not text."""
    best = from_bytes(data).best()
    return None if best is None else str(best)
