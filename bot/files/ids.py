"""Discord ids as people write them, and the signs that a program has rounded them."""

import re
from decimal import Decimal

from bot.files.entries import Entry
from bot.files.strict_json import Number
from bot.files.types import BadFile, Example, Problem

_SMALLEST, _LARGEST = 10**16, 2**63 - 1
_SPREADSHEET_DIGITS = 15

_AS_TEXT = re.compile(r"""<@!?([0-9]{1,20})>|=?"([0-9]{1,20})"|['’`@]([0-9]{1,20})['’`]?""")
_AS_NUMBER = re.compile(r"([0-9]{1,20}|[0-9]{1,3}(?:[,. \xa0\u202f'][0-9]{3}){5,6})(?:[.,]0{1,2})?")
_EXPONENT = re.compile(r"[0-9](?:[.,][0-9]*)?[eE]\+?0?1[6-8]")


def number(cell: str) -> int | None:
    """The whole number in a cell, bare, in a mention or kept as text."""
    if len(cell) <= 20 and cell.isascii() and cell.isdigit():
        return int(cell)
    if match := _AS_NUMBER.fullmatch(cell) or _AS_TEXT.fullmatch(cell):
        digits = match[match.lastindex or 0]
        return int(re.sub(r"\D", "", digits))
    return None


def resembles_id(cell: str) -> bool:
    """True of damaged ids too, so that their column is found and the damage is named."""
    return (number(cell) or 0) >= _SMALLEST or bool(_EXPONENT.fullmatch(cell))


def user_id(cell: str, row: int) -> int:
    user = number(cell)
    if user is None or not _SMALLEST <= user <= _LARGEST:
        raise BadFile(Problem.ROUNDED_ID if _EXPONENT.fullmatch(cell) else Problem.BAD_ID, row, cell)
    return user


def is_server(cell: str, row: int, server: int) -> bool:
    named = number(cell)
    if named is None:
        raise BadFile(Problem.ROUNDED_ID if _EXPONENT.fullmatch(cell) else Problem.BAD_SERVER, row, cell)
    if named != server and looks_cut(named) and abs(named - server) < _last_kept_digit(named):
        raise BadFile(Problem.ROUNDED_ID, row, cell)
    return named == server


def looks_cut(whole: int) -> bool:
    """Whether this has only zeros past the digits that a spreadsheet keeps."""
    return whole >= _SMALLEST and whole % 100 == 0 and whole % _last_kept_digit(whole) == 0


class Rounding:
    """The signs of rounding among a file's ids.

    About one true id in a thousand ends in three zeros, so one id proves nothing in a long file.
    Rounding shows in the share of them.
    """

    def __init__(self) -> None:
        self._bare = 0
        self._cut: list[Example] = []
        self._first: Entry | None = None
        self._first_cut: Entry | None = None
        self._all_floats = True

    def see(self, user: int, entry: Entry) -> None:
        if not entry.user[0].isdigit():
            return
        self._bare += 1
        self._first = self._first or entry
        # Whether each is just what JavaScript prints for a float.
        self._all_floats = self._all_floats and Decimal(repr(float(user))) == user
        if looks_cut(user):
            self._first_cut = self._first_cut or entry
            self._cut.append(Example(entry.row, user))

    def refuse_if_rounded(self) -> None:
        if (cut := self._first_cut) and len(self._cut) * 10 >= self._bare:
            raise BadFile(Problem.ROUNDED_ID, cut.row, cut.user)
        # A lone id can look so by chance, which is the likelier cause unless JSON held it as a number.
        if (first := self._first) and self._all_floats and (self._bare > 1 or isinstance(first.user, Number)):
            raise BadFile(Problem.ROUNDED_ID, first.row, first.user)

    @property
    def suspects(self) -> list[Example]:
        """The ids that are doubtful, if there are more than chance explains."""
        return self._cut if len(self._cut) * 100 > self._bare else []


def _last_kept_digit(whole: int) -> int:
    return int(10 ** (len(str(whole)) - _SPREADSHEET_DIGITS))
