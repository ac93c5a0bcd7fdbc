"""The strategy chart as a picture. Letters carry each move; colour only repeats them."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from bot.coach.chart import UPCARDS, Cell, Kind, Row, chart
from bot.coach.table import ValueTable
from bot.engine.cards import ACE
from bot.engine.rules import Move, Rules
from bot.screens.pictures.canvas import FAINT_INK, GROUND, INK, WIDTH, blank, png

_LETTERS = {Move.HIT: "H", Move.STAND: "S", Move.DOUBLE: "D", Move.SPLIT: "P", Move.SURRENDER: "R"}
# Fill and letter. The fills differ in lightness too, so the regions still show in grey.
_COLOURS = {
    Move.HIT: ("#3a3d44", INK),
    Move.STAND: ("#f5d95c", GROUND),
    Move.DOUBLE: ("#1565b0", INK),
    Move.SPLIT: ("#45b98f", GROUND),
    Move.SURRENDER: ("#ffffff", GROUND),
}
_TITLES = {Kind.HARD: "Hard", Kind.SOFT: "Soft", Kind.PAIR: "Pairs"}
_MARGIN, _LABELS, _ROW, _GAP, _HEADING = 10, 70, 19, 6, 84
_COLUMN = (WIDTH - _LABELS - _MARGIN) / len(UPCARDS)


class Line(NamedTuple):
    label: str
    cells: tuple[Cell, ...]


def draw(table: ValueTable, rules: Rules) -> bytes:
    rows = chart(table, rules)
    sections = {kind: lines([row for row in rows if row.kind is kind]) for kind in Kind}
    keys = legend(cell for row in rows for cell in row.cells)
    legend_top = _HEADING + sum((len(section) + 1) * _ROW + _GAP for section in sections.values()) + _GAP
    height = legend_top + (len(keys) + 1) // 2 * _ROW + _MARGIN

    figure = blank(height)
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, WIDTH), ylim=(height, 0))
    axes.set_axis_off()
    _heading(axes, rules)
    top = _HEADING
    for kind, section in sections.items():
        _section(axes, top, _TITLES[kind], section)
        top += (len(section) + 1) * _ROW + _GAP
    for index, (cell, meaning) in enumerate(keys):
        column, row = divmod(index, (len(keys) + 1) // 2)
        left, top = _MARGIN + column * 165, legend_top + row * _ROW
        _cell(axes, left, top, cell)
        _write(axes, left + _COLUMN + 5, top, meaning, size=12)
    return png(figure)


def lines(rows: Sequence[Row]) -> list[Line]:
    """Neighbouring totals that play alike share a line, which keeps the picture short."""
    if rows[0].kind is Kind.PAIR:
        return [Line(f"{_rank(row.number)},{_rank(row.number)}", row.cells) for row in rows]
    runs = (list(run) for _, run in groupby(rows, key=lambda row: row.cells))
    return [Line(f"{run[0].number}" + f"–{run[-1].number}" * (len(run) > 1), run[0].cells) for run in runs]


def symbol(cell: Cell) -> str:
    """A capital for the move, and a small letter for what to do otherwise, unless that is to hit."""
    otherwise = "" if cell.otherwise in (None, Move.HIT) else _LETTERS[cell.otherwise].lower()
    return _LETTERS[cell.move] + otherwise


def legend(cells: Iterable[Cell]) -> list[tuple[Cell, str]]:
    """Each symbol that the chart uses, with its meaning."""
    used = sorted(
        set(cells), key=lambda cell: (cell.move is Move.SURRENDER, bool(cell.otherwise), symbol(cell))
    )
    return [(cell, cell.move.title() + f", else {cell.otherwise}" * bool(cell.otherwise)) for cell in used]


def _heading(axes: Axes, rules: Rules) -> None:
    decks = f"{rules.decks} deck{'s' * (rules.decks > 1)}"
    soft17 = "stands on" if rules.soft17 == "stand" else "hits"
    das = "Double after split" if rules.das else "No double after split"
    surrender = "late surrender" if rules.surrender else "no surrender"
    _write(axes, _MARGIN, 8, "Blackjack strategy", size=17, bold=True)
    first = f"{decks} · dealer {soft17} soft 17 · blackjack pays {rules.blackjack_pays}"
    _write(axes, _MARGIN, 29, first, size=12, colour=FAINT_INK)
    _write(axes, _MARGIN, 45, f"{das} · {surrender} · never insure", size=12, colour=FAINT_INK)
    _write(axes, _LABELS + 5 * _COLUMN, _HEADING - _ROW + 2, "Dealer shows", size=12, align="center")


def _section(axes: Axes, top: float, title: str, section: Sequence[Line]) -> None:
    _write(axes, _LABELS - 6, top, title, bold=True, align="right")
    for column, upcard in enumerate(UPCARDS):
        _write(axes, _LABELS + (column + 0.5) * _COLUMN, top, _rank(upcard), bold=True, align="center")
    for row, (label, cells) in enumerate(section, 1):
        _write(axes, _LABELS - 6, top + row * _ROW, label, align="right")
        for column, cell in enumerate(cells):
            _cell(axes, _LABELS + column * _COLUMN, top + row * _ROW, cell)


def _cell(axes: Axes, left: float, top: float, cell: Cell) -> None:
    fill, letter = _COLOURS[cell.move]
    axes.add_artist(Rectangle((left, top), _COLUMN, _ROW, facecolor=fill, edgecolor=GROUND, linewidth=1))
    _write(axes, left + _COLUMN / 2, top, symbol(cell), bold=True, colour=letter, align="center")


def _write(
    axes: Axes,
    x: float,
    top: float,
    text: str,
    *,
    size: float = 13,
    bold: bool = False,
    colour: str = INK,
    align: str = "left",
) -> None:
    """Text on the baseline of the row that starts at `top`."""
    axes.text(x, top + _ROW * 0.75, text, size=size, weight="bold" if bold else "normal", c=colour, ha=align)


def _rank(card: int) -> str:
    return "A" if card == ACE else str(card)
