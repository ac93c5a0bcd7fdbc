"""Removing the copies that upgrades, restores and imports leave behind, as they hold deleted people's data.

Only names that the bot itself gives are looked for. Rescued files are not among them, as one may be the only
copy of its play.
"""

import math
import os
import re
import shutil
from collections.abc import Iterator
from pathlib import Path

from bot.host.backup_folder import is_backup_of
from bot.host.retention import STAMP, time_of
from bot.model.request import DAY
from bot.store import copies
from bot.store.connection import StorageError
from bot.store.schema import Unfit, UnfitDatabase

KEPT_DAYS = 30
_REPLACED = re.compile(rf"replaced-(?:\d+-)?({STAMP})(?:-wal)?(?:-\d+)?(?:\.csv)?")
_FROM_UPGRADES = ("before-upgrade.db.gz", "during-upgrade.db.gz", "repeated-upgrade.db.gz")


def remove_old(database: Path, now: float) -> list[Path]:
    """Call it only once a good backup of this database has been made. Returns what it removed."""
    removed = []
    for path in listed(database, before=now - KEPT_DAYS * DAY):
        try:
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink()
        except OSError:  # it is somebody else's, which is no fault of the backup's
            continue
        removed.append(path)
    return removed


def listed(database: Path, before: float = math.inf) -> list[Path]:
    found = _old(database, identity, before) if (identity := copies.identity(database)) else ()
    return sorted({path for path in found if not path.is_symlink()})


def _old(database: Path, identity: bytes, before: float) -> Iterator[Path]:
    for path in {*database.parent.iterdir(), *database.resolve().parent.iterdir()}:
        if re.fullmatch(rf"{re.escape(database.name)}\.schema-\d+", path.name):
            if path.is_file() and path.stat().st_mtime < before and not _is_another(path, identity):
                yield path
        elif _replaced_before(path, before) and (path.is_file() or _holds_only(path, database, identity)):
            yield path
    # deploy/upgrade.sh puts them in the service's folder, wherever the database is.
    for folder in (database.parent, Path(os.environ.get("STATE_DIRECTORY", database.parent))):
        for path in (folder / name for name in _FROM_UPGRADES):
            if is_backup_of(path, identity) and path.stat().st_mtime < before:
                yield path


def _replaced_before(path: Path, moment: float) -> bool:
    try:
        return bool((named := _REPLACED.fullmatch(path.name)) and time_of(named[1]) < moment)
    except ValueError:
        return False


def _holds_only(folder: Path, database: Path, identity: bytes) -> bool:
    copy = folder / database.resolve().name
    try:
        return set(folder.iterdir()) <= {copy, *copies.companions(copy)} and not _is_another(copy, identity)
    except OSError:
        return False


def _is_another(copy: Path, identity: bytes) -> bool:
    """A backup of this database is no newer copy of another one."""
    try:
        with copies.blaming(copy):
            return copies.identity(copy) not in (identity, None)
    except UnfitDatabase as error:
        return error.why is Unfit.NEWER  # it has the play that going back to this release lost
    except (OSError, StorageError):
        return True
