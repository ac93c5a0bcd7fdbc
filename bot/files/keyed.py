"""Balances that are filed under users' ids, in a shape that no reader knows by name."""

import json
from collections.abc import Callable, Iterable, Iterator

from bot.files import ids
from bot.files.entries import Entry, Listing, balance_parts
from bot.files.field_choice import Choice, choose, is_known, plain
from bot.files.fields import Field, Path
from bot.files.numbers import is_amount
from bot.files.strict_json import DECODER, Number
from bot.files.types import MAX_BYTES, MAX_ROWS, BadFile, Example, Problem, Remark, Source

_MOST_PATHS = 200
"""Of known names, and as many of others. Keys that never repeat would otherwise fill the memory."""
_OF_SERVER = b" "
"""Starts the cells of an account that is filed under this server's id."""


def read_fields(read: Callable[[], Iterable[Field]], server: int, source: Source) -> Listing | None:
    """None if no id has a number. `read` is called twice: to choose the fields, and to gather them."""
    if not (samples := _numbers(read(), str(server))):
        return None
    found = {path: ".".join(field.path) or "id" for path, field in samples.items()}
    choice, listing = choose(found), Listing(source)
    if choice.cash and choice.bank and _is_servers_pot(samples[choice.bank], samples[choice.cash]):
        choice = choice._replace(bank=None)
    _gather(read(), str(server), choice, listing)
    chosen = [path for path in choice if path is not None]
    others = sorted((path for path in found if path not in chosen), key=is_known, reverse=True)
    if others or source is Source.DATABASE or (chosen[0] and not is_known(chosen[0])):
        listing.note(Remark.FIELDS_READ, names=tuple(found[path] for path in chosen))
    if others:
        listing.note(Remark.FIELDS_LEFT, names=tuple(found[path] for path in others))
    return listing


def _numbers(fields: Iterable[Field], server: str) -> dict[Path, Field]:
    """Each plain path at which somebody has a number, with the first such field."""
    known: dict[Path, Field] = {}
    unknown: dict[Path, Field] = {}
    for field in fields:
        owners, path, value = field
        if owners in ((), (server,)) or value is None:
            continue
        found = known if is_known(key := plain(path)) else unknown
        if key not in found and len(found) < _MOST_PATHS and is_amount(value) and not ids.resembles_id(value):
            found[key] = field
    return known | unknown


def _is_servers_pot(bank: Field, cash: Field) -> bool:
    """As in `{server: {"bank": 9, "members": {user: {"cash": 5}}}}`."""
    return len(bank.owners) < len(cash.owners) and len(bank.path) < len(cash.path)


def _gather(fields: Iterable[Field], server: str, choice: Choice, listing: Listing) -> None:
    accounts, other_server = _Accounts(), ""
    counted = choice.total if choice.cash is None else choice.cash
    assert counted is not None
    elsewhere = unowned = 0
    for owners, path, value in fields:
        key = plain(path)
        if not owners:
            unowned += _lacks_only_an_id(key, counted) and is_amount(value or "")
        elif key not in choice or owners == (server,):
            continue
        elif len(owners) == 2 and server not in owners:
            elsewhere += key == counted
            other_server = owners[0]
        else:
            user = owners[0] if owners[-1] == server else owners[-1]
            if not accounts.add(user, choice.index(key), value, of_server=len(owners) == 2):
                raise BadFile(Problem.USER_TWICE, len(accounts) + 1, user)
    for row, (user, cells) in enumerate(accounts.drain(), 1):
        if all(cell is None for cell in cells):
            listing.note(Remark.NEVER_SET, Example(row, ids.user_id(user, row)))
            cells = ["0"]
        listing.add(Entry(row, user, balance_parts(*(cell or "" for cell in cells))))
    if other_server and not listing.entries:
        raise BadFile(Problem.OTHER_SERVER, value=other_server)
    if elsewhere:
        listing.note(Remark.OTHER_SERVERS, count=elsewhere)
    if accounts.outranked:
        listing.note(Remark.NO_SERVER, count=len(accounts.outranked))
    if unowned:
        listing.note(Remark.NO_USER, count=unowned)


def _lacks_only_an_id(path: Path, balance: Path) -> bool:
    """Whether a balance would be here, but for a name or a damaged id in the place of its user."""
    return path == balance or any(path[:at] + path[at + 1 :] == balance for at in range(len(path)))


class _Accounts:
    """Each user's total, cash and bank, which may lie far apart in a file.

    They are held as one string of bytes for each user, since objects would take three times the room.
    """

    def __init__(self) -> None:
        self._cells: dict[str, bytes] = {}
        self._size = 0
        self.outranked: set[str] = set()
        """The users whose account of no server gave way to one of this server."""

    def __len__(self) -> int:
        return len(self._cells)

    def add(self, user: str, place: int, value: str | None, *, of_server: bool) -> bool:
        """False if the user's account has a value in that place already."""
        held = self._cells.get(user)
        if held and held.startswith(_OF_SERVER) != of_server:
            # Red 2, for one, leaves behind the accounts that it had before it kept one for each server.
            self.outranked.add(user)
            if not of_server:
                return True
            held = None
        cells = (held or b"\t\t").removeprefix(_OF_SERVER).split(b"\t")
        if cells[place]:
            return False
        text = value if isinstance(value, Number) else json.dumps(value, ensure_ascii=False)
        cells[place] = text.encode(errors="replace")
        self._cells[user] = _OF_SERVER * of_server + b"\t".join(cells)
        self._size += len(cells[place])
        if len(self._cells) > MAX_ROWS or self._size > MAX_BYTES:
            raise BadFile(Problem.TOO_MANY_ROWS)
        return True

    def drain(self) -> Iterator[tuple[str, list[str | None]]]:
        for user in list(self._cells):
            cells = self._cells.pop(user).removeprefix(_OF_SERVER).decode().split("\t")
            yield user, [DECODER.decode(cell) if cell else None for cell in cells]
