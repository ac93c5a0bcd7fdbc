"""The standard streams: output that must wait, the cause when a command gives up, and the bot's log."""

import logging
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from enum import IntEnum
from tempfile import SpooledTemporaryFile
from typing import NoReturn


class Status(IntEnum):
    FAILED = 1
    """A check found something wrong, or the work could not be done."""
    BAD_INPUT = 2
    BAD_SETTINGS = 78


def stop(status: Status, cause: str) -> NoReturn:
    print(cause, file=sys.stderr)
    raise SystemExit(status.value)


@contextmanager
def held_back() -> Iterator[None]:
    """Print only once the block has ended. Past a megabyte, the text waits in a temporary file."""
    with SpooledTemporaryFile(2**20, "w+", encoding="utf-8", errors="replace", newline="") as waiting:
        with redirect_stdout(waiting):
            yield
        waiting.seek(0)
        shutil.copyfileobj(waiting, sys.stdout)


_PRIORITIES = {logging.DEBUG: 7, logging.INFO: 6, logging.WARNING: 4}


class Formatter(logging.Formatter):
    def __init__(self, token: str) -> None:
        # journald adds the time itself, and reads a priority from the start of each line.
        self._token, self._journal = token, _writing_to_journal()
        layout = "%(message)s" if self._journal else "%(asctime)s %(levelname)s %(message)s"
        super().__init__(layout, "%Y-%m-%d %H:%M:%S")

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record).replace(self._token, "[token]")
        prefix = f"<{_PRIORITIES.get(record.levelno, 3)}>" * self._journal
        return "\n".join(prefix + line for line in text.splitlines())


def _writing_to_journal() -> bool:
    """The variable alone proves nothing, as desktop terminals inherit it."""
    stream = os.fstat(2)
    return os.environ.get("JOURNAL_STREAM") == f"{stream.st_dev}:{stream.st_ino}"


def start_logging(token: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Formatter(token))
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    logging.getLogger("bot").setLevel(logging.INFO)
