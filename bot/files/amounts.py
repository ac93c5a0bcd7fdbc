"""Amounts as people write them. Which mark means decimals is decided once for a whole file."""

import re
from collections.abc import Iterable
from decimal import Decimal

from bot.files.accounts import Cell
from bot.files.types import MAX_CELL, BadFile, Problem

_OTHER = {".": ",", ",": "."}

_UNDRESSED = re.compile(r"(-?)([0-9.,]+)")
_WRAPPED = re.compile(r"""="(.*)"|'(.*)""")
_CURRENCY = re.compile(r"(?:[$€£¥₹₽₩🪙]|\b(?:chips?|coins?|credits?|usd|eur|gbp)\b)", re.IGNORECASE)
_SIGNED = re.compile(r"[-−–]\s*(.+)|(.+)[-−]|\((.+)\)")
_INFINITE = re.compile(r"inf(?:inity)?|∞", re.IGNORECASE)
_SPACERS = str.maketrans(dict.fromkeys("'’_", " "))
_GROUPED = "[1-9][0-9]{{0,2}}(?:{0}[0-9]{{3}})+|[1-9][0-9]?(?:{0}[0-9]{{2}})+{0}[0-9]{{3}}"
"""In threes, or the Indian way."""
_NOTATIONS = {
    point: re.compile(
        rf"(?=[.,]?[0-9])([0-9]*|{_GROUPED.format(' ')}|{_GROUPED.format(re.escape(thousands))})"
        rf"(?:{re.escape(point)}([0-9]*))?([eE][-+]?[0-9]{{1,3}})?"
    )
    for point, thousands in _OTHER.items()
}


def read(cell: Cell, point: str) -> Decimal | None:
    """The amount in a cell where `point` is the decimal mark, or None if it holds none."""
    if not isinstance(cell, str):
        return None if cell is None or (amount := Decimal(repr(cell))).is_nan() else amount
    if len(cell) > MAX_CELL:
        return None
    if cell.isascii() and cell.isdigit():
        return Decimal(cell)
    return _number(*_undress(cell), point)


def is_amount(cell: Cell) -> bool:
    return any(read(cell, point) is not None for point in _OTHER)


def has_exponent(cell: Cell) -> bool:
    """Spreadsheets shorten long amounts so. In a JSON number it loses nothing."""
    return isinstance(cell, str) and "E+" in cell.upper()


def decimal_mark(cells: Iterable[tuple[int, Cell]], thousands: str | None) -> tuple[str, str | None]:
    """The decimal mark of these cells, each with its row, and an amount to show if none of them proves it."""
    proven: str | None = None
    doubtful: dict[str, tuple[int, str]] = {}  # for each mark, the first amount such as `1,250`
    padded, most_digits = False, 0
    for row, cell in cells:
        text = str(cell)[:MAX_CELL]
        sign, figure = ("", text) if text.isdigit() else _undress(text)
        if figure.isdigit():
            most_digits = max(most_digits, len(figure))
            continue
        if not isinstance(cell, str) or (proven and _NOTATIONS[proven].fullmatch(figure)):
            continue
        dot, comma = _number(sign, figure, "."), _number(sign, figure, ",")
        if (dot is None) != (comma is None):
            if proven:
                raise BadFile(Problem.MIXED_MARKS, row, cell)
            proven = "." if comma is None else ","
        elif dot != comma:
            doubtful.setdefault("," if "," in cell else ".", (row, cell))
            padded = padded or figure.endswith("0")
    if proven or not doubtful:
        return proven or ".", None
    mark, (row, cell) = doubtful.popitem()
    # A program that pads 1.25 to 1.250 would pad 50 too, and one that groups digits would group 5000.
    if doubtful or not (mark == thousands or (padded and 0 < most_digits <= 3)):
        raise BadFile(Problem.UNCLEAR_MARK, row, cell)
    return _OTHER[mark], cell


def _number(sign: str, figure: str, point: str) -> Decimal | None:
    if not (match := _NOTATIONS[point].fullmatch(figure)):
        return Decimal(f"{sign}Infinity") if _INFINITE.fullmatch(figure) else None
    whole = match[1].replace(" ", "").replace(_OTHER[point], "")
    return Decimal(f"{sign}0{whole}.{match[2] or ''}{match[3] or ''}")


def _undress(cell: str) -> tuple[str, str]:
    """The sign, and the figure without currency or a spreadsheet's guards."""
    if match := _UNDRESSED.fullmatch(cell):
        return match[1], match[2]
    if match := _WRAPPED.fullmatch(cell):
        cell = match[match.lastindex or 0]
    dressed, cell = cell, _CURRENCY.sub(" ", " ".join(cell.split()), count=2).strip()
    if cell == "-" != dressed:  # zero in the Accounting format; a bare dash could mean "unknown"
        return "", "0"
    if match := _SIGNED.fullmatch(cell):
        return "-", match[match.lastindex or 0].strip().translate(_SPACERS)
    return "", cell.removeprefix("+").strip().translate(_SPACERS)
