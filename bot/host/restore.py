"""Putting a backup in the database's place. All the checking and changing is done on a copy."""

import gzip
import shutil
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from bot.casino.admin.audit import Audit, audit
from bot.casino.admin.promises import Carried, carry_over
from bot.casino.contests import stages
from bot.casino.play import sealing
from bot.casino.transaction import House, writing
from bot.engine.round import IllegalMove
from bot.host import disk
from bot.host.backup import CHUNK, GZIP_FAULTS
from bot.host.backup_folder import free_name
from bot.host.lock import InUse, instance_lock, require_idle
from bot.host.retention import stamp
from bot.host.safe_files import make_file, make_folder, put_in_place, scratch, sync, take_owner
from bot.model.refusals import UnknownRound
from bot.store import backup_mark, copies, schema
from bot.store.connection import open_copy, open_reader
from bot.store.schema import Unfit, UnfitDatabase

_GZIP_HEADER = b"\x1f\x8b"


class WrongBooks(Exception):
    def __init__(self, books: Audit) -> None:
        super().__init__(books)
        self.books = books


class Restored(NamedTuple):
    books: Audit
    rounds_ended: int
    replaced: Path | None
    """Where the database that was there is kept."""
    carried: Carried | None
    """None if there was no database, or it could not be read."""


def restore(house: House, backup: Path, database: Path, *, despite_books: bool = False) -> Restored:
    real = database.resolve()
    require_idle(real)
    require_idle(backup)  # a file that a bot is writing cannot be copied whole
    with scratch(disk.nearest_existing(real.parent)) as work:
        staged = work / "staged.db"
        try:
            _unpack(backup.resolve(), staged)
            books, ended = put_into_use(house, staged, despite_books=despite_books)
        except UnfitDatabase as error:
            raise UnfitDatabase(backup, error.why, error.detail) from error
        with instance_lock(real):
            carried = _keep_promises(house, staged, real)
            return Restored(books, ended, _swap(staged, real, house.clock()), carried)


def _keep_promises(house: House, staged: Path, database: Path) -> Carried | None:
    try:
        with copies.blaming(database):
            if not (readable := _in_current_schema(database, staged.with_name("migrated.db"))):
                return None
            with (
                closing(open_reader(readable)) as replaced,
                closing(schema.open_current(staged)) as db,
                writing(house, db) as tx,
            ):
                carried = carry_over(tx, replaced)
    except UnfitDatabase:
        return None
    copies.fold_journal(staged)
    return carried


def _in_current_schema(database: Path, spare: Path) -> Path | None:
    try:
        found = schema.version(database)
    except UnfitDatabase as error:
        # When a host goes back a release, the few tables that are needed may well be unchanged.
        return database if error.why is Unfit.NEWER else None
    if 0 < found < len(schema.MIGRATIONS):
        schema.copy_as_current(database, spare)
        return spare
    return database if found else None


def put_back(backup: Path, database: Path, now: float) -> Path | None:
    """Undo an upgrade whose release never connected. Returns where the database that was there is kept.

    No secret can have been revealed since the backup, so its open hands go on. It keeps its own schema.
    """
    real = database.resolve()
    with instance_lock(real), scratch(real.parent) as work:
        staged = work / "staged.db"
        _unpack(backup, staged)
        copies.require_sound(staged, copy_of=backup)
        with closing(open_copy(staged)) as db:
            backup_mark.remove(db)
        return _swap(staged, real, now)


def _unpack(backup: Path, staged: Path) -> None:
    with backup.open("rb") as file:
        packed = file.read(len(_GZIP_HEADER)) == _GZIP_HEADER
    make_file(staged)
    try:
        with gzip.open(backup) if packed else backup.open("rb") as source, staged.open("wb") as copy:
            if source.read(len(copies.HEADER)) != copies.HEADER:
                raise UnfitDatabase(backup, Unfit.FOREIGN)
            copy.write(copies.HEADER)
            shutil.copyfileobj(source, copy, CHUNK)
    except GZIP_FAULTS as error:
        raise UnfitDatabase(backup, Unfit.DAMAGED, str(error)) from error
    # The last commits of a database that was not closed are in the files beside it.
    for journal, beside in zip(copies.journals(backup), copies.journals(staged), strict=True):
        if not packed and journal.exists():
            shutil.copyfile(journal, beside)


def put_into_use(house: House, file: Path, *, despite_books: bool = False) -> tuple[Audit, int]:
    """Check a backup and make it safe to deal from. Returns its books, and how many rounds that ended."""
    copies.fold_journal(file)
    with copies.blaming(file):
        if not schema.version(file):
            raise UnfitDatabase(file, Unfit.FOREIGN)
        copies.require_sound(file)
        with closing(schema.open_current(file)) as db, writing(house, db) as tx:
            if (books := audit(tx)).wrong and not despite_books:
                raise WrongBooks(books)
            try:
                stages.call_off_all(tx)
                ended = sealing.retire_secrets(tx)
            except (ValueError, IllegalMove, UnknownRound) as error:
                raise UnfitDatabase(file, Unfit.DAMAGED, "an open round cannot be read") from error
            backup_mark.remove(db)
    # Closing folds the log too, but says nothing when a full disk stops it.
    copies.fold_journal(file)
    return books, ended


def _swap(staged: Path, database: Path, now: float) -> Path | None:
    """Wherever this is cut short, the database's name stands for all of the old one or all of the new."""
    parts = [path for path in (database, *copies.journals(database)) if path.exists()]
    keeping = _copy_whole(parts, staged.with_name("replaced"))
    # The old log must go before the new file comes, or SQLite would apply the one to the other.
    if database.exists() and not copies.fold_journal(database):
        raise InUse(database)
    kept = None
    if parts:
        kept = free_name(database, f"replaced-{stamp(now)}")
        put_in_place(keeping, kept)
    for path in copies.companions(database):
        path.unlink(missing_ok=True)
    sync(database.parent)
    take_owner(staged, database if database.exists() else database.parent)
    put_in_place(staged, database)
    return kept and kept / database.name


def _copy_whole(parts: list[Path], folder: Path) -> Path:
    """Byte for byte, since SQLite may be unable to read them."""
    make_folder(folder)
    for part in parts:
        copy = folder / part.name
        make_file(copy, like=part)
        shutil.copyfile(part, copy)
        sync(copy)
    return folder
