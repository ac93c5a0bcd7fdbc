"""Why the database cannot be used, and what the host can do about it."""

import os
from pathlib import Path

from bot.host import disk
from bot.store import copies, library

RESTORE = "Stop the bot and restore a backup with `blackjack-bot restore FILE`."
MAKE_WRITABLE = (
    "Give the bot's user write access to the database, its folder and the files beside it,"
    " and see that the disk is not mounted read-only."
)
_CURES = {
    "SQLITE_FULL": "Is the disk full?",
    "SQLITE_IOERR": "Is the disk full? If not, look in the system's log for a failing disk.",
    "SQLITE_READONLY": f"The file is read-only. {MAKE_WRITABLE} Then start the bot again.",
    "SQLITE_CANTOPEN": f"A file could not be opened. {MAKE_WRITABLE}",
    "SQLITE_BUSY": "Another program has it locked. Close that program.",
}


def cause_and_cure(error: BaseException) -> str | None:
    """For an error of SQLite's whose cause is outside the bot."""
    if copies.is_damage(error):
        return f"The file is damaged. {RESTORE}"
    name = getattr(error, "sqlite_errorname", "")
    return next((cure for start, cure in _CURES.items() if name.startswith(start)), None)


def is_lasting(error: BaseException) -> bool:
    """Whether starting again would only meet it again."""
    return copies.is_damage(error) or getattr(error, "sqlite_errorname", "").startswith("SQLITE_READONLY")


def unwritable(folder: Path, *files: Path) -> str | None:
    if not (holder := disk.nearest_existing(folder)).is_dir():
        return f"{holder} is not a folder."
    for path in (holder, *files):
        if path.exists() and not os.access(path, os.W_OK):
            return f"{path} cannot be written by this user."
    return None


def unwritable_database(database: Path) -> str | None:
    """SQLite opens such a file without a word, and fails only at the first press."""
    real = database.resolve()
    if blocked := unwritable(real.parent, real, *copies.companions(real)):
        return f"{blocked} {MAKE_WRITABLE} Or change the database setting."
    return None


def unfit_library() -> str | None:
    if library.is_fit():
        return None
    return (
        f"This Python uses SQLite {library.VERSION}, and blackjack-bot needs {library.OLDEST} or later with"
        " its JSON functions. Install a Python that has a newer SQLite, and reinstall the bot with it."
        " The database was not touched."
    )
