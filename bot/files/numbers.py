"""Amounts as people write them. Which mark means decimals is decided once for a whole file."""

import re
from collections.abc import Iterable
from decimal import Decimal

from bot.files.entries import Entry
from bot.files.strict_json import Number
from bot.files.types import MAX_CELL, BadFile, Problem

_OTHER = {".": ",", ",": "."}

_UNDRESSED = re.compile(r"(-?)([0-9.,]+)")
_WRAPPED = re.compile(r"""="(.*)"|'(.*)""")
_CURRENCY = re.compile(r"(?:[$€£¥₹₽₩🪙]|\b(?:chips?|coins?|credits?|usd|eur|gbp)\b)", re.IGNORECASE)
_SIGNED = re.compile(r"[-−–]\s*(.+)|(.+)[-−]|\((.+)\)")
_INFINITE = re.compile(r"inf(?:inity)?|∞", re.IGNORECASE)
_SPACERS = str.maketrans(dict.fromkeys("\xa0\u202f\u2009'’_", " "))
_GROUPED = "[1-9][0-9]{{0,2}}(?:{0}[0-9]{{3}})+|[1-9][0-9]?(?:{0}[0-9]{{2}})+{0}[0-9]{{3}}"
"""In threes, or the Indian way."""
_NOTATIONS = {
    point: re.compile(
        rf"(?=[.,]?[0-9])([0-9]*|{_GROUPED.format(' ')}|{_GROUPED.format(re.escape(thousands))})"
        rf"(?:{re.escape(point)}([0-9]*))?([eE][-+]?[0-9]{{1,3}})?"
    )
    for point, thousands in _OTHER.items()
}


def read(cell: str, point: str) -> Decimal | None:
    """The amount in a cell where `point` is the decimal mark, or None if it holds none."""
    if len(cell) > MAX_CELL:
        return None
    if cell.isascii() and cell.isdigit():
        return Decimal(cell)
    sign, figure = _undress(cell)
    if isinstance(cell, Number):
        point = "."
    if not (match := _NOTATIONS[point].fullmatch(figure)):
        return Decimal(f"{sign}Infinity") if _INFINITE.fullmatch(figure) else None
    whole = match[1].replace(" ", "").replace(_OTHER[point], "")
    return Decimal(f"{sign}0{whole}.{match[2] or ''}{match[3] or ''}")


def is_amount(cell: str) -> bool:
    return any(read(cell, point) is not None for point in _OTHER)


def has_exponent(cell: str) -> bool:
    """Spreadsheets shorten long amounts so. In a JSON number it loses nothing."""
    return "E+" in cell.upper() and not isinstance(cell, Number)


def decimal_mark(entries: Iterable[Entry], thousands: str | None) -> tuple[str, str | None]:
    """The file's decimal mark, and an amount to show for it if no cell proves that mark."""
    proven: str | None = None
    doubtful: dict[str, tuple[int, str]] = {}  # for each mark, the first amount such as `1,250`
    padded, most_digits = False, 0
    for row, _, parts, _ in entries:
        for cell in parts:
            if isinstance(cell, Number) or ("." not in cell and "," not in cell):
                if (figure := cell if cell.isdigit() else _undress(cell)[1]).isdigit():
                    most_digits = max(most_digits, len(figure))
                continue
            # A cell that suits the proven mark has nothing to add.
            if proven and read(cell, proven) is not None:
                continue
            dot, comma = read(cell, "."), read(cell, ",")
            if (dot is None) != (comma is None):
                point = "." if comma is None else ","
                if proven not in (None, point):
                    raise BadFile(Problem.MIXED_MARKS, row, cell)
                proven = point
            elif dot != comma:
                doubtful.setdefault("," if "," in cell else ".", (row, cell))
                padded = padded or _undress(cell)[1].endswith("0")
    if proven or not doubtful:
        return proven or ".", None
    mark, (row, cell) = doubtful.popitem()
    # A program that pads 1.25 to 1.250 would pad 50 too, and one that groups digits would group 5000.
    if doubtful or not (mark == thousands or (padded and 0 < most_digits <= 3)):
        raise BadFile(Problem.UNCLEAR_MARK, row, cell)
    return _OTHER[mark], cell


def _undress(cell: str) -> tuple[str, str]:
    """The sign, and the figure without currency or a spreadsheet's guards."""
    if match := _UNDRESSED.fullmatch(cell):
        return match[1], match[2]
    if match := _WRAPPED.fullmatch(cell):
        cell = match[match.lastindex or 0]
    dressed, cell = cell, _CURRENCY.sub(" ", cell).strip()
    if cell == "-" != dressed:  # zero in the Accounting format; a bare dash could mean "unknown"
        return "", "0"
    if match := _SIGNED.fullmatch(cell):
        return "-", match[match.lastindex or 0].strip().translate(_SPACERS)
    return "", cell.removeprefix("+").strip().translate(_SPACERS)
