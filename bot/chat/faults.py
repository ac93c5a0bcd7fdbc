"""Telling the host about a fault: in one line if the cause is outside, with a traceback if it is a bug."""

import logging

import aiohttp
import discord

from bot.store.connection import StorageError

log = logging.getLogger(__name__)

DISCORD_FAULTS = (discord.HTTPException, aiohttp.ClientError, OSError)
TOO_LATE, ALREADY_ANSWERED, TOKEN_UNUSABLE = 10062, 40060, 10015
_DISK_FAULTS = ("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_READONLY", "SQLITE_BUSY", "SQLITE_CANTOPEN")


class Undelivered(Exception):
    """Discord did not take a message. Whatever it was about is stored all the same."""

    def __init__(self, cause: Exception) -> None:
        super().__init__(describe(cause))
        answer = cause if isinstance(cause, discord.HTTPException) else None
        self.code = answer.code if answer else None
        self.passing = answer is None or answer.status == 429 or answer.status >= 500
        """Whether the same request may go through later."""


def describe(error: Exception) -> str:
    # A network error's own text may hold the address, and with it an interaction's token.
    return (
        " ".join(str(error).split())[:300]
        if isinstance(error, discord.HTTPException)
        else type(error).__name__
    )


def report(doing: str, error: BaseException) -> None:
    if isinstance(error, Undelivered):
        log.warning("Discord did not take the answer to %s: %s", doing, error)
    elif isinstance(error, StorageError) and getattr(error, "sqlite_errorname", "").startswith(_DISK_FAULTS):
        log.error("The database could not be used for %s: %s. Is the disk full?", doing, error)
    else:
        log.error("A fault in %s", doing, exc_info=error)
