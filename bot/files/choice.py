"""Which fields of a file hold numbers, and which of those make up the balance."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from bot.files import amounts, ids, names
from bot.files.accounts import Account, BalanceFields, Cell
from bot.files.names import FieldName
from bot.files.types import MAX_VALUE, BadFile, FileField, Problem

_MOST_LOOKS = 100
"""After this many of its cells, a field has shown whether it holds numbers."""
_MOST_FIELDS, _MOST_LISTED = 50_000, 1000


def find_fields(accounts: Iterable[Account], server: int) -> list[FileField]:
    """Each field that holds a number, with the likeliest balances first. Capitals make no difference."""
    found: dict[str, FileField] = {}
    for name, cell, of_user in _first_cells(accounts, server):
        if _is_number(name, cell):
            field = FileField(name, str(cell)[:MAX_VALUE], of_user)
            found[name.casefold()] = max(found.get(name.casefold(), field), field, key=_telling)
    return sorted(found.values(), key=_place_in_list)


def choose(fields: Sequence[FileField], named: Sequence[str], usual: BalanceFields | None) -> BalanceFields:
    """The fields that were named, else the source's usual ones, else those with well-known names."""
    offered = [field for field in fields if field.of_users]
    if named and offered:
        return BalanceFields(tuple(dict.fromkeys(_named(name, offered) for name in named)))
    if balance := usual or _well_known([FieldName.of(field.name) for field in offered]):
        return balance
    raise BadFile(Problem.UNCLEAR_FIELDS if offered else Problem.NO_ROWS, fields=listed(offered))


def called(fields: Sequence[FileField], wanted: Sequence[str]) -> tuple[FileField, ...]:
    return tuple(field for name in wanted for field in fields if field.name.casefold() == name.casefold())


def listed(fields: Sequence[FileField]) -> tuple[FileField, ...]:
    """As many as are worth sending back from the worker."""
    return tuple(fields[:_MOST_LISTED])


def _first_cells(accounts: Iterable[Account], server: int) -> Iterator[tuple[str, Cell, bool]]:
    """The first filled cells of each field, with its name and whether they are a user's."""
    of_users, of_nobody = Counter[str](), Counter[str]()
    for account in accounts:
        looks = of_nobody if ids.is_nobody(account.user, server) else of_users
        for name, cell in account.fields.items():
            if looks.get(name) != _MOST_LOOKS and cell not in (None, ""):
                looks[name] += 1
                if len(looks) > _MOST_FIELDS:
                    raise BadFile(Problem.TOO_COSTLY)
                yield name, cell, looks is of_users


def _is_number(name: str, cell: Cell) -> bool:
    """Also true of `5k` under a name for money, so that its refusal can quote it."""
    field = FieldName.of(name)
    if field.word in names.IDS:
        return False
    if field.is_money:
        return amounts.is_amount(cell) or any(map(str.isdigit, str(cell)[:MAX_VALUE]))
    return amounts.is_amount(cell) and not ids.resembles_id(cell)


def _telling(field: FileField) -> tuple[bool, bool]:
    """A user's number makes a better sample than nobody's, and any other a better one than zero."""
    return field.of_users, bool(field.sample.strip("0.,"))


def _place_in_list(field: FileField) -> tuple[bool, bool, int]:
    name = FieldName.of(field.name)
    return not field.of_users, not name.is_money, len(name.place)


def _named(name: str, offered: Sequence[FileField]) -> str:
    """The table, or the start of a path, may be left out where the rest is clear."""
    ending = f".{name.casefold()}"
    match called(offered, [name]) or [each for each in offered if each.name.casefold().endswith(ending)]:
        case [field]:
            return field.name
    raise BadFile(Problem.UNKNOWN_FIELD, value=name, fields=listed(offered))


def _well_known(fields: Sequence[FieldName]) -> BalanceFields | None:
    """None wherever the names leave a doubt."""
    banks = [field for field in fields if field.is_bank]
    totals = [field for field in fields if field.word in names.TOTAL]
    purses = [field for field in fields if field.is_cash]
    if not purses:
        # A bank beside other numbers may be only half of the balance.
        sure = [each for each in totals if each.is_money] or [
            each for each in fields if len(fields) == 1 and (each.is_bank or each.is_bare)
        ]
        return BalanceFields((sure[0].full,)) if len(sure) == 1 else None
    cash = min(purses, key=lambda purse: (purse.rank, len(purse.place)))
    if not all(other is cash or _is_surer(cash, other) for other in purses):
        return None
    if cash.rank > names.BALANCE_RANK and any(each.hints_at_balance for each in fields):
        return None
    totals = [total for total in totals if total.place == cash.place]
    if len(banks) > 1 or len(totals) > 1 or any(not bank.is_bank_beside(cash) for bank in banks):
        return None
    parts = (cash.full, *(bank.full for bank in banks))
    if totals and (banks or cash.word in names.POCKET):
        return BalanceFields(parts, totals[0].full)
    # With nothing to add up, a total may well be of something else.
    return None if totals and cash.rank != names.CHIPS_RANK else BalanceFields(parts)


def _is_surer(cash: FieldName, other: FieldName) -> bool:
    """Whether `cash`, whose name is no worse, clearly wins. `chips` does so from anywhere."""
    if cash.rank < other.rank and (cash.rank == names.CHIPS_RANK or cash.place == other.place):
        return True
    return len(cash.place) < len(other.place)
