"""Telling the host about a fault: in one line if the cause is outside, with a traceback if it is a bug."""

import logging

from bot.host import diagnosis

log = logging.getLogger(__name__)

UNKNOWN_CHANNEL, UNKNOWN_MESSAGE = 10003, 10008
GONE = (UNKNOWN_CHANNEL, UNKNOWN_MESSAGE)
"""Discord's codes for a channel and a message that do not exist."""
TOO_LATE, ALREADY_ANSWERED, TOKEN_UNUSABLE = 10062, 40060, 10015
MALFORMED, THREAD_ARCHIVED = 50035, 50083


class Undelivered(Exception):
    """Discord did not take a message. Whatever it was about is stored all the same."""

    def __init__(self, reason: str, status: int | None = None, code: int | None = None) -> None:
        super().__init__(reason)
        self.status, self.code = status, code
        self.passing = status is None or status == 429 or status >= 500
        """Whether the same request may go through later."""


def report(doing: str, error: BaseException) -> None:
    if isinstance(error, Undelivered):
        log.warning("Discord did not take a request for %s: %s", doing, error)
    elif cure := diagnosis.cause_and_cure(error):
        log.error("The database could not be used for %s: %s. %s", doing, error, cure)
    else:
        log.error("A fault in %s", doing, exc_info=error)
