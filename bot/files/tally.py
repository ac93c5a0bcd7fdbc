"""From accounts to each user's chips: checking the ids, and adding up the chosen fields."""

from collections.abc import Iterable, Iterator, Sequence
from decimal import ROUND_HALF_UP, Decimal
from types import EllipsisType
from typing import NamedTuple

from bot.engine.chips import CHIP, MAX_BALANCE, Chips
from bot.files import amounts, ids
from bot.files.accounts import Account, BalanceFields, Cell, KnownFile, Notes
from bot.files.types import MAX_ROWS, BadFile, Example, Problem, Remark

_INFINITY = Decimal("Infinity")


class _Purse(NamedTuple):
    """One user's chosen fields, which may lie far apart in a file."""

    row: int
    of_server: bool
    cells: tuple[Cell | EllipsisType, ...]
    """In the order of `BalanceFields.names`, with `...` for each that the user does not have."""


def tally(
    source: KnownFile, balance: BalanceFields, server: int, notes: Notes
) -> Iterator[tuple[int, Chips]]:
    """Each user whose balance is to be set, with that balance."""
    purses = _gather(source.accounts(notes), balance, server, notes)
    cells = ((purse.row, cell) for purse in purses.values() for cell in _counted(purse, balance))
    point, unproven = amounts.decimal_mark(cells, source.thousands)
    if unproven:
        notes.add(Remark.THOUSANDS, value=unproven)
    for user, purse in purses.items():
        amount, remark = _add_up(_counted(purse, balance), point, purse.row)
        if remark:
            notes.add(remark, Example(purse.row, user))
        if amount is not None:
            yield user, amount


def _gather(
    accounts: Iterable[Account], balance: BalanceFields, server: int, notes: Notes
) -> dict[int, _Purse]:
    chosen = [name.casefold() for name in balance.names]
    purses: dict[int, _Purse] = {}
    rounding, other_server = ids.Rounding(server), None
    for account in accounts:
        fields = {name.casefold(): cell for name, cell in account.fields.items()}
        cells = tuple([fields.get(name, ...) for name in chosen])
        if cells.count(...) == len(cells):
            continue
        row = account.row or len(purses) + 1
        if ids.is_nobody(account.user, server):
            notes.add(Remark.NO_USER)
        elif account.server is not None and not ids.is_server(account.server, row, server):
            notes.add(Remark.OTHER_SERVERS, Example(row) if account.row else None)
            other_server = account.server
        else:
            user = ids.user_id(account.user, row)
            if user not in purses:
                rounding.see(user, account, row)
            _merge(purses, user, _Purse(row, account.server is not None, cells), account.user, notes)
    if not purses:
        raise BadFile(Problem.OTHER_SERVER, value=other_server) if other_server else BadFile(Problem.NO_ROWS)
    rounding.judge(notes)
    return purses


def _merge(purses: dict[int, _Purse], user: int, new: _Purse, written: Cell, notes: Notes) -> None:
    held = purses.setdefault(user, new)
    if len(purses) > MAX_ROWS:
        raise BadFile(Problem.TOO_MANY_ROWS)
    if held is new:
        return
    if held.of_server != new.of_server:
        # Red 2, for one, leaves behind the accounts that it had before it kept one for each server.
        notes.add(Remark.NO_SERVER)
        purses[user] = new if new.of_server else held
    elif any(... not in pair for pair in zip(held.cells, new.cells, strict=True)):
        # Rounding makes twins of neighbouring ids, and is then the cause to name.
        twins = ids.looks_cut(user) and str(written).isdigit()
        raise BadFile(Problem.ROUNDED_ID if twins else Problem.USER_TWICE, new.row, user)
    else:
        cells = (old if cell is ... else cell for old, cell in zip(held.cells, new.cells, strict=True))
        purses[user] = held._replace(cells=tuple(cells))


def _counted(purse: _Purse, balance: BalanceFields) -> Sequence[Cell]:
    """The total where it is given, else whichever parts are. If none is, the empty cells."""
    if balance.total and (total := purse.cells[0]) is not ... and total not in (None, ""):
        return [total]
    cells = [cell for cell in purse.cells if cell is not ... and cell is not None]
    return [cell for cell in cells if cell != ""] or cells


def _add_up(cells: Sequence[Cell], point: str, row: int) -> tuple[Chips | None, Remark | None]:
    """A balance, or None to skip it, and what to say about that."""
    if not cells:
        return 0, Remark.NEVER_SET
    parts = []
    for cell in cells:
        if (amount := amounts.read(cell, point)) is None:
            raise BadFile(Problem.BAD_AMOUNT, row, cell)
        parts.append(amount)
    if _INFINITY in parts:
        return None, Remark.INFINITE
    exact = sum(parts, Decimal(0)) * CHIP
    if exact > MAX_BALANCE:
        return None, Remark.OVER_LIMIT
    if exact < 0:
        return 0, Remark.NEGATIVE
    balance = int(exact.to_integral_value(ROUND_HALF_UP))
    if balance != exact:
        return balance, Remark.ROUNDED
    return balance, Remark.EXPONENT if any(map(amounts.has_exponent, cells)) else None
