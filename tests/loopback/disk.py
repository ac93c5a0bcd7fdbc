"""A disk that is slow or full, for one process and without root."""

import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import psutil

COMPILER = shutil.which("cc")


def slow_sync(folder):
    """Build slow_sync.c, and return the environment that loads it."""
    library, source = folder / "slow_sync.so", Path(__file__).with_name("slow_sync.c")
    subprocess.run([COMPILER, "-shared", "-fPIC", "-o", library, source], check=True)
    return {"LD_PRELOAD": str(library)}


@contextmanager
def full(bot, room=0):
    """Writes fail once the write-ahead log has grown by `room` bytes."""
    before = bot.system.rlimit(psutil.RLIMIT_FSIZE)
    size = Path(f"{bot.database}-wal").stat().st_size
    bot.system.rlimit(psutil.RLIMIT_FSIZE, (size + room, before[1]))
    try:
        yield
    finally:
        bot.system.rlimit(psutil.RLIMIT_FSIZE, before)
