"""Which columns of a table hold the user, the server and the balance."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from bot.files import ids
from bot.files.names import AMOUNTS, BANK, CASH, NADEKO_CASH, SERVER, TOTAL, USER, USERS, plain
from bot.files.numbers import is_amount
from bot.files.types import BadFile, Problem

_NOT_USERS = re.compile("channel|message|role")
_NOT_AMOUNTS = {"rank", "position", "place", "level", "name", "username", *USERS}


class Row(NamedTuple):
    number: int
    cells: list[str]


class Columns(NamedTuple):
    header: Row | None
    first_row: int
    width: int
    user: int
    server: int | None
    total: int | None
    purses: tuple[int, ...]
    """Cash and bank, which count where there is no total."""
    unsure_name: str
    """The heading over the amounts, if it is unknown or other columns hold amounts too."""
    spills: tuple[int, ...]
    """Columns that follow an amount and hold words, where a bare `1,250` would spill its thousands."""


def find_columns(top: Sequence[Row], server: int) -> Columns:
    """Go by the header's names where they are known, and else by what the top rows hold."""
    header, body = _split_header(top, server)
    width = len((header or body[0]).cells)
    names = [plain(cell) for cell in header.cells] if header else [""] * width
    user, servers = _id_columns(names, body, server, header or body[0])
    total, cash, bank = _named_amounts(names, body, header or body[0])
    purses = tuple(column for column in (cash, bank) if column is not None)
    free = [at for at in range(width) if at not in (user, servers) and names[at] not in _NOT_AMOUNTS]
    if unsure := total is None and cash is None:
        # A bank beside amounts of an unknown name is refused here, as it may be half of the balance.
        total = _amount_column(free, header, body, user)
    used = purses if total is None else (total, *purses)
    unsure = unsure or bool(set(_holding(is_amount, free, body)) - set(used))
    wordy = _holding(lambda cell: not is_amount(cell), range(width), body)
    spills = tuple(at + 1 for at in used if at + 1 not in used and at + 1 in wordy)
    unsure_name = header.cells[used[0]] if header and unsure else ""
    return Columns(header, body[0].number, width, user, servers, total, purses, unsure_name, spills)


def _named_amounts(names: Sequence[str], body: Sequence[Row], top: Row) -> tuple[int | None, ...]:
    """The total, the cash and the bank, where headings name them."""
    total, cash, bank = (
        _named(kind, names, range(len(names)), Problem.UNCLEAR_AMOUNTS, top) for kind in (TOTAL, CASH, BANK)
    )
    if total is None and cash is None:
        with_ids = _holding(ids.resembles_id, range(len(names)), body)
        held = [at for at in _holding(is_amount, range(len(names)), body) if at not in with_ids]
        return None, _named([{NADEKO_CASH}], names, held, Problem.UNCLEAR_AMOUNTS, top), bank
    if cash is None or bank is not None or re.search("cash|wallet", names[cash]):
        return total, cash, bank
    # With no bank there is nothing to add up, so a total may well be of something else.
    if names[cash] in CASH[0]:
        return None, cash, None
    rivals = [at for at, name in enumerate(names) if at == total or re.search("balance|chips", name)]
    if "balance" in names[cash]:
        rivals = [at for at in rivals if at == total]
    if any(_values(body, at) != _values(body, cash) for at in _holding(is_amount, rivals, body)):
        raise BadFile(Problem.UNCLEAR_AMOUNTS, top.number, names=_cells(top, sorted({cash, *rivals})))
    return total, cash, None


def _split_header(top: Sequence[Row], server: int) -> tuple[Row | None, Sequence[Row]]:
    """The header, if there is one, and the rows below it. Titles come before either."""
    listed = [at for at, row in enumerate(top) if any(map(ids.resembles_id, row.cells))]
    if not listed:
        raise _without_ids(top)
    # A title may name the server by its id, but not a user with an amount beside them.
    with_amounts = [at for at in listed if sum(map(_is_figure, top[at].cells)) > 1] or listed
    first = next((at for at in with_amounts if _mentions_user(top[at], server)), with_amounts[0])
    for at in reversed(range(first)):
        names = {plain(cell) for cell in top[at].cells}
        if names & USERS and names & AMOUNTS:
            return top[at], top[at + 1 :]
    # A damaged balance must not pass for a title. It shows by an id, or by the shape of the row below.
    first = next((at for at in range(first) if _mentions_user(top[at], server)), first)
    while first and _alike(top[first - 1].cells, top[first].cells):
        first -= 1
    above = top[first - 1] if first else None
    if above and len(above.cells) >= len(top[first].cells) and sum(map(bool, above.cells)) > 1:
        return (None if any(map(_is_figure, above.cells)) else above), top[first:]
    return None, top[first:]


def _mentions_user(row: Row, server: int) -> bool:
    return any(digits != str(server) for digits in re.findall("[0-9]{17,}", " ".join(row.cells)))


def _is_figure(cell: str) -> bool:
    return is_amount(cell) or ids.resembles_id(cell)


def _alike(above: Sequence[str], below: Sequence[str]) -> bool:
    pairs = zip(above, below, strict=False)
    return len(above) == len(below) > 1 and any(_is_figure(a) and _is_figure(b) for a, b in pairs)


def _without_ids(top: Sequence[Row]) -> BadFile:
    for row in top:
        if any(map(is_amount, row.cells)):
            return BadFile(Problem.NO_IDS, row.number, ", ".join(row.cells))
    return BadFile(Problem.NO_ROWS)


def _values(body: Sequence[Row], column: int) -> list[str]:
    return [row.cells[column] for row in body if column < len(row.cells)]


def _cells(row: Row, columns: Sequence[int]) -> tuple[str, ...]:
    return tuple(row.cells[column] for column in columns)


def _holding(test: Callable[[str], bool], columns: Sequence[int], body: Sequence[Row]) -> list[int]:
    return [column for column in columns if any(map(test, _values(body, column)))]


def _named(
    kind: Sequence[set[str]], names: Sequence[str], among: Sequence[int], unclear: Problem, top: Row
) -> int | None:
    for known in kind:
        match [column for column in among if names[column] in known]:
            case [column]:
                return column
            case [_, _, *_] as several:
                raise BadFile(unclear, top.number, names=_cells(top, several))
    return None


def _id_columns(names: Sequence[str], body: Sequence[Row], server: int, top: Row) -> tuple[int, int | None]:
    """The user's column, and the server's if there is one."""
    open_ = [at for at, name in enumerate(names) if name not in AMOUNTS and not _NOT_USERS.search(name)]
    numeric = _holding(lambda cell: ids.number(cell) is not None or ids.resembles_id(cell), open_, body)
    servers = _named(SERVER, names, numeric, Problem.UNCLEAR_IDS, top)
    held = _holding(ids.resembles_id, open_, body)
    if servers is None and len(held) > 1:
        servers = next(iter(_holding(lambda cell: ids.number(cell) == server, held, body)), None)
    held = [column for column in held if column != servers]
    if not held:
        raise BadFile(Problem.NO_IDS, body[0].number, ", ".join(body[0].cells))
    user = held[0] if len(held) == 1 else _named(USER, names, held, Problem.UNCLEAR_IDS, top)
    if user is None:
        raise BadFile(Problem.UNCLEAR_IDS, top.number)
    return user, servers


def _amount_column(free: Sequence[int], header: Row | None, body: Sequence[Row], user: int) -> int:
    held = _holding(is_amount, free, body)
    # Numbering to the left of the ids is a rank.
    if held and held[0] < user and len(held) > 1:
        ranks = _values(body, held[0])
        if ranks == [str(rank + 1) for rank in range(len(ranks))]:
            del held[0]
    if not held:
        raise BadFile(Problem.NO_AMOUNTS, body[0].number)
    if len(held) > 1:
        raise BadFile(Problem.UNCLEAR_AMOUNTS, body[0].number, names=_cells(header or body[0], held))
    return held[0]
