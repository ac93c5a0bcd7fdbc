"""How a command gives up: the cause on standard error, a named status, no traceback."""

import sys
from enum import IntEnum
from typing import NoReturn


class Status(IntEnum):
    FAILED = 1
    """A check found something wrong, or the work could not be done."""
    BAD_INPUT = 2
    BAD_SETTINGS = 78


def stop(status: Status, cause: str) -> NoReturn:
    print(cause, file=sys.stderr)
    raise SystemExit(status.value)
