"""Discord ids as people write them, and the signs that a program has rounded them."""

import re
from decimal import Decimal

from bot.files.accounts import Account, Cell, Notes
from bot.files.types import LARGEST_ID, SMALLEST_ID, BadFile, Example, Problem, Remark

_SPREADSHEET_DIGITS = 15

_AS_TEXT = re.compile(r"""<@!?([0-9]{1,20})>|=?"([0-9]{1,20})"|['’`@]([0-9]{1,20})['’`]?""")
_AS_NUMBER = re.compile(r"([0-9]{1,20}|[0-9]{1,3}(?:[,. \xa0\u202f'][0-9]{3}){5,6})(?:[.,]0{1,2})?")
_EXPONENT = re.compile(r"[0-9](?:[.,][0-9]*)?[eE]\+?0?1[6-8]")


def number(cell: Cell) -> int | None:
    """The whole number in a cell, bare, in a mention or kept as text."""
    if not isinstance(cell, str):
        return cell if isinstance(cell, int) else None
    if len(cell) <= 20 and cell.isascii() and cell.isdigit():
        return int(cell)
    if match := _AS_NUMBER.fullmatch(cell) or _AS_TEXT.fullmatch(cell):
        digits = match[match.lastindex or 0]
        return int(re.sub(r"\D", "", digits))
    return None


def resembles_id(cell: Cell) -> bool:
    """True of damaged ids too, so that their column is found and the damage is named."""
    return (number(cell) or 0) >= SMALLEST_ID or _has_exponent(cell)


def is_nobody(cell: Cell, server: int) -> bool:
    """Some bots keep the server's own pot among the users."""
    return cell is None or number(cell) == server


def user_id(cell: Cell, row: int) -> int:
    user = number(cell)
    if user is None or not SMALLEST_ID <= user <= LARGEST_ID:
        raise BadFile(Problem.ROUNDED_ID if _has_exponent(cell) else Problem.BAD_ID, row, cell)
    return user


def is_server(cell: Cell, row: int, server: int) -> bool:
    named = number(cell)
    if named is None:
        raise BadFile(Problem.ROUNDED_ID if _has_exponent(cell) else Problem.BAD_SERVER, row, cell)
    if named != server and looks_cut(named) and abs(named - server) < _last_kept_digit(named):
        raise BadFile(Problem.ROUNDED_ID, row, cell)
    return named == server


def looks_cut(whole: int) -> bool:
    """Whether this has only zeros past the digits that a spreadsheet keeps."""
    return whole >= SMALLEST_ID and whole % 100 == 0 and whole % _last_kept_digit(whole) == 0


class Rounding:
    """The signs of rounding among a file's ids.

    About one true id in a thousand ends in three zeros, so one id proves nothing in a long file.
    Rounding shows in the share of them.
    """

    def __init__(self, server: int) -> None:
        self._server = server
        self._trusted = not looks_cut(server)
        self._bare = 0
        self._cut: list[Example] = []
        self._first: Example | None = None
        self._all_floats = self._all_text = True

    def see(self, user: int, account: Account, row: int) -> None:
        is_text = isinstance(account.user, str)
        # Whatever rounds users' ids rounds the server's beside them, so our own exports always pass.
        self._trusted &= account.server == (str(self._server) if is_text else self._server)
        if not str(account.user)[0].isdigit():
            return
        self._bare += 1
        self._first = self._first or Example(row, user)
        self._all_text &= is_text
        # Whether each is just what JavaScript prints for a float.
        self._all_floats = self._all_floats and Decimal(repr(float(user))) == user
        if looks_cut(user):
            self._cut.append(Example(row, user))

    def judge(self, notes: Notes) -> None:
        """Refuse the file, or point out its doubtful ids if there are more than chance explains."""
        if rounded := not self._trusted and self._first_rounded():
            raise BadFile(Problem.ROUNDED_ID, rounded.row, rounded.user)
        if len(self._cut) * 100 > self._bare:
            for suspect in self._cut:
                notes.add(Remark.SUSPECT_IDS, suspect)

    def _first_rounded(self) -> Example | None:
        if self._cut and len(self._cut) * 10 >= self._bare:
            return self._cut[0]
        # A lone id can look like a float by chance, which is the likelier cause if it was kept as text.
        return self._first if self._all_floats and (self._bare > 1 or not self._all_text) else None


def _has_exponent(cell: Cell) -> bool:
    return bool(_EXPONENT.fullmatch(str(cell)))


def _last_kept_digit(whole: int) -> int:
    return int(10 ** (len(str(whole)) - _SPREADSHEET_DIGITS))
