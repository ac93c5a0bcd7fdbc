"""What runs inside a worker process."""

import multiprocessing
import os
import pkgutil
import resource
import signal
import threading
from contextlib import suppress

END_JOB = signal.SIGUSR1
"""Kills a worker, but only while it runs a job.

The pool would wait forever for the rest of an answer that was cut short, so at other times this is blocked.
"""


def prepare() -> None:
    os.nice(5)
    threading.Thread(target=_exit_with_the_bot, daemon=True).start()


def _exit_with_the_bot() -> None:
    """A pool's process does not notice by itself that its parent was killed."""
    bot = multiprocessing.parent_process()
    assert bot
    bot.join()
    os._exit(1)


def run(name: str, arguments: tuple[object, ...], memory_limit: int | None) -> object:
    usual, highest = resource.getrlimit(resource.RLIMIT_DATA)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, {END_JOB})
    try:
        if memory_limit:
            with suppress(ValueError):  # the host's own limit is lower, or this is macOS, which takes none
                resource.setrlimit(resource.RLIMIT_DATA, (memory_limit, highest))
        return pkgutil.resolve_name(name)(*arguments)
    finally:
        resource.setrlimit(resource.RLIMIT_DATA, (usual, highest))  # sending a MemoryError takes memory too
        signal.pthread_sigmask(signal.SIG_BLOCK, {END_JOB})
