"""The strategy chart as a picture. Letters carry each move; colour only repeats them."""

from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from bot.coach.chart import UPCARDS, Cell, ChartRow
from bot.engine.rules import Move, Rules
from bot.screens.coaching import chart_parts
from bot.screens.coaching.chart_parts import Line, Marks
from bot.screens.language import Language
from bot.screens.pictures.canvas import FAINT_INK, GROUND, INK, WIDTH, blank, drawable, png, width_of

# Fill and letter. The fills differ in lightness too, so the regions still show in grey.
_COLOURS = {
    Move.HIT: ("#3a3d44", INK),
    Move.STAND: ("#f5d95c", GROUND),
    Move.DOUBLE: ("#1565b0", INK),
    Move.SPLIT: ("#45b98f", GROUND),
    Move.SURRENDER: ("#ffffff", GROUND),
}
_MARK = "#ff3b5c"
_MARGIN, _LABELS, _ROW, _GAP = 10, 70, 19, 6
_COLUMN = (WIDTH - _LABELS - _MARGIN) / len(UPCARDS)
_RULES_TOP, _RULES_ROW = 29, 16
_KEY_COLUMN = (WIDTH - 2 * _MARGIN) / 2


def draw(lang: Language, rules: Rules, rows: Sequence[ChartRow], marks: Marks = ()) -> bytes:
    sections = chart_parts.sections(rows, marks)
    keys, stated, top = {}, [], _GAP
    if lang.locale.in_font:  # if not, the message has the words
        keys = {cell: chart_parts.meaning(lang, cell) for cell in chart_parts.cells_used(rows)}
        stated = _wrapped(chart_parts.stated(lang, rules))
        top += _RULES_TOP + len(stated) * _RULES_ROW + _ROW
    side_by_side = all(_COLUMN + 10 + width_of(meaning, 12) <= _KEY_COLUMN for meaning in keys.values())
    key_rows = (len(keys) + 1) // 2 if side_by_side else len(keys)
    legend_top = top + sum((len(section) + 1) * _ROW + _GAP for section in sections.values()) + _GAP
    height = legend_top + key_rows * _ROW + _MARGIN

    figure = blank(height)
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, WIDTH), ylim=(height, 0))
    axes.set_axis_off()
    if stated:
        _heading(lang, axes, stated, top)
    for kind, section in sections.items():
        _section(lang, axes, top, drawable(lang, chart_parts.title(lang, kind)), section)
        top += (len(section) + 1) * _ROW + _GAP
    for index, (cell, meaning) in enumerate(keys.items()):
        column, row = divmod(index, key_rows)
        left, top = _MARGIN + column * _KEY_COLUMN, legend_top + row * _ROW
        _cell(lang, axes, left, top, cell)
        _write(axes, left + _COLUMN + 5, top, meaning, size=12)
    return png(figure)


def _heading(lang: Language, axes: Axes, stated: Sequence[str], bottom: float) -> None:
    _write(axes, _MARGIN, 8, lang.say("Blackjack strategy"), size=17, bold=True)
    for index, line in enumerate(stated):
        _write(axes, _MARGIN, _RULES_TOP + index * _RULES_ROW, line, size=12, colour=FAINT_INK)
    _write(axes, _LABELS + 5 * _COLUMN, bottom - _ROW + 2, lang.say("Dealer shows"), size=12, align="center")


def _wrapped(phrases: Sequence[str]) -> list[str]:
    """Lines that fit the picture, broken only between phrases."""
    lines = [phrases[0]]
    for phrase in phrases[1:]:
        if width_of(longer := f"{lines[-1]} · {phrase}", 12) <= WIDTH - 2 * _MARGIN:
            lines[-1] = longer
        else:
            lines.append(phrase)
    return lines


def _section(lang: Language, axes: Axes, top: float, title: str, section: Sequence[Line]) -> None:
    shrink = min((_LABELS - 9) / (width_of(title, 13, bold=True) or 1), 1)
    _write(axes, _LABELS - 6, top, title, size=13 * shrink, bold=True, align="right")
    for column, upcard in enumerate(map(chart_parts.rank, UPCARDS)):
        _write(axes, _LABELS + (column + 0.5) * _COLUMN, top, upcard, bold=True, align="center")
    for row, line in enumerate(section, 1):
        _write(axes, _LABELS - 6, top + row * _ROW, line.label, align="right")
        for column, cell in enumerate(line.cells):
            corner = _LABELS + column * _COLUMN, top + row * _ROW
            _cell(lang, axes, *corner, cell)
            if line.marked[column]:
                _frame(axes, *corner)


def _frame(axes: Axes, left: float, top: float) -> None:
    """With a dark edge, so that it shows against any fill, and in grey."""
    for colour, width in ((GROUND, 5), (_MARK, 2.5)):
        frame = Rectangle((left + 1, top + 0.5), _COLUMN - 2, _ROW - 1, fill=False, zorder=2)
        frame.set(edgecolor=colour, linewidth=width)
        axes.add_artist(frame)


def _cell(lang: Language, axes: Axes, left: float, top: float, cell: Cell) -> None:
    fill, letter = _COLOURS[cell.move]
    axes.add_artist(Rectangle((left, top), _COLUMN, _ROW, facecolor=fill, edgecolor=GROUND, linewidth=1))
    _write(
        axes,
        left + _COLUMN / 2,
        top,
        chart_parts.symbol(lang, cell),
        bold=True,
        colour=letter,
        align="center",
    )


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
