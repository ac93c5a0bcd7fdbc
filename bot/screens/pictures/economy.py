"""The chips that a server holds, day by day, above what made and ended them."""

from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from bot.engine.chips import CHIP, Chips
from bot.model.periods import date_of
from bot.screens.language import Language
from bot.screens.pictures.canvas import FAINT_INK, GROUND, INK, RULE, blank, drawable, png
from bot.screens.pictures.luck import digits, short

_LINE_HEIGHT, _BAR_HEIGHT, _MARGIN = 210, 26, 14
_HELD, _MADE, _ENDED = "#6cb8ff", "#45b98f", "#ff8f6b"
_BAR_LABELS = 0.45
"""The room for a bar's number, as a share of the span of the bars."""


def draw(lang: Language, held: Sequence[Chips], today: int, sources: Sequence[tuple[str, Chips]]) -> bytes:
    """`held` ends with today. Each source has its name and what it added."""
    heights = [_LINE_HEIGHT, _BAR_HEIGHT * len(sources) + _MARGIN]
    figure = blank(sum(heights))
    figure.set_layout_engine("constrained", w_pad=0.14, h_pad=0.08)
    rows = figure.add_gridspec(2, height_ratios=heights)
    above, below = (figure.add_subfigure(rows[row], facecolor=GROUND) for row in range(2))
    _line(lang, above.add_subplot(facecolor=GROUND), held, today)
    if sources:
        _bars(lang, below.add_subplot(facecolor=GROUND), sources)
    return png(figure)


def _line(lang: Language, axes: Axes, held: Sequence[Chips], today: int) -> None:
    days, chips = range(today + 1 - len(held), today + 1), [each / CHIP for each in held]
    axes.fill_between(days, chips, color=_HELD, alpha=0.14, linewidth=0)
    axes.plot(days, chips, c=_HELD, lw=2, marker="o", ms=7, markevery=[-1], clip_on=False)
    axes.set_ylim(0, max(*chips, 1) * 1.08)
    axes.set_xlim(days[0], days[-1])
    dates = map(date_of, days[::7])
    axes.set_xticks(days[::7], [drawable(lang, lang.date(on, "d MMM"), lang.date(on, "M/d")) for on in dates])
    axes.yaxis.set_major_locator(MaxNLocator(4, integer=True, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(lambda size, _: digits(lang, size))
    axes.set_title(drawable(lang, lang.say("Chips held")), color=INK, size=13)
    axes.tick_params(colors=FAINT_INK, labelsize=12, length=0, pad=6)
    axes.grid(axis="y", color=RULE, linewidth=0.6)
    axes.set_axisbelow(True)
    axes.spines[:].set_visible(False)


def _bars(lang: Language, axes: Axes, sources: Sequence[tuple[str, Chips]]) -> None:
    chips = [amount / CHIP for _, amount in sources]
    names = [drawable(lang, name, f"{number}.") for number, (name, _) in enumerate(sources, start=1)]
    colours = [_MADE if each > 0 else _ENDED for each in chips]
    axes.barh(names, chips, height=0.62, color=colours)
    for row, each in enumerate(chips):  # right of the bar or the axis, where there is always room
        end = max(each, 0), row
        axes.annotate(short(lang, each), end, (5, 0), textcoords="offset points", va="center", c=INK, size=12)
    least, most = min(*chips, 0), max(*chips, 0)
    axes.set_xlim(least, most + (most - least) * _BAR_LABELS)
    axes.set_ylim(len(chips) - 0.5, -0.5)
    axes.axvline(0, color=FAINT_INK, linewidth=0.8)
    axes.set_xticks([])
    axes.tick_params(colors=FAINT_INK, labelsize=12, length=0, pad=6)
    axes.spines[:].set_visible(False)
