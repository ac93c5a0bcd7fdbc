"""The standard streams: output that must wait, the cause when a command gives up, and the bot's log."""

import logging
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, redirect_stdout
from enum import IntEnum
from tempfile import SpooledTemporaryFile
from typing import NoReturn


class Status(IntEnum):
    FAILED = 1
    """A check found something wrong, or the work could not be done."""
    BAD_INPUT = 2
    BAD_SETTINGS = 78


def stop(status: Status, cause: str) -> NoReturn:
    tell(cause, logging.ERROR)
    raise SystemExit(status.value)


def tell(text: str, level: int) -> None:
    """Print to standard error. The level shows only in systemd's journal."""
    print(_with_priority(text, level) if _writing_to_journal() else text, file=sys.stderr)


@contextmanager
def working(step: str) -> Iterator[None]:
    """Show that a slow step is under way, if somebody is watching."""
    from rich.console import Console  # `edge` would wait longer for this than for its answer

    with Console(stderr=True).status(step) if sys.stderr.isatty() else nullcontext():
        yield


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
        return _with_priority(text, record.levelno) if self._journal else "\n".join(text.splitlines())


def _with_priority(text: str, level: int) -> str:
    return "\n".join(f"<{_PRIORITIES.get(level, 3)}>{line}" for line in text.splitlines())


def _writing_to_journal() -> bool:
    """The variable alone proves nothing, as desktop terminals inherit it."""
    if not (journal := os.environ.get("JOURNAL_STREAM")):
        return False
    stream = os.fstat(2)
    return journal == f"{stream.st_dev}:{stream.st_ino}"


def start_logging(token: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Formatter(token))
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    logging.getLogger("bot").setLevel(logging.INFO)
    sys.excepthook = lambda _, error, __: logging.critical("The bot crashed", exc_info=error)
