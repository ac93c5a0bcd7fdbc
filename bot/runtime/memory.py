"""Giving memory back to the system after large jobs."""

import ctypes
import platform

_TRIM_THRESHOLD, _MMAP_THRESHOLD = -1, -3
_LARGE = 2**20
"""Above the 256 KiB that asyncio asks for at each read, so that those stay cheap."""


def return_large_blocks() -> None:
    """From now on, have glibc give back a large block as soon as it is freed.

    By itself it raises both thresholds to suit the largest block so far. After one large import the bot
    would then keep over 100 MiB that it does not use.
    """
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        libc.mallopt(_MMAP_THRESHOLD, _LARGE)
        libc.mallopt(_TRIM_THRESHOLD, 2 * _LARGE)
        libc.malloc_trim(0)
