"""A player's winnings beside what their play was worth. The gap between the lines is luck."""

from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from bot.engine.chips import CHIP
from bot.screens.language import Language, later
from bot.screens.pictures.canvas import FAINT_INK, GROUND, INK, RULE, WIDTH, blank, drawable, png, width_of

_HEIGHT = 270
_LEGEND_LINES = 120
"""The width that the legend takes besides its words."""
_ACTUAL, _EXPECTED = "#6cb8ff", "#f5d95c"
_UNITS = (
    # Translators: this and the next four shorten a plot's numbers. Q is 10^15, and 12k is 12,000.
    (10**15, later("{number}Q")),
    (10**12, later("{number}T")),
    (10**9, later("{number}B")),
    (10**6, later("{number}M")),
    (10**3, later("{number}k")),
)


def draw(lang: Language, points: Sequence[tuple[int, int, float]]) -> bytes:
    """Each point is rounds played, then actual and expected winnings in hundredths; oldest first."""
    rounds = [0, *(played for played, _, _ in points)]
    actual = [0, *(won / CHIP for _, won, _ in points)]
    expected = [0, *(worth / CHIP for _, _, worth in points)]

    figure = blank(_HEIGHT)
    figure.set_layout_engine("constrained", w_pad=0.14, h_pad=0.08)
    axes = figure.add_subplot(facecolor=GROUND)
    axes.axhline(0, color=FAINT_INK, linewidth=0.8)
    axes.fill_between(rounds, actual, expected, color=_ACTUAL, alpha=0.14, linewidth=0)
    won, worth = short(lang, actual[-1]), short(lang, expected[-1])
    labels = (
        drawable(lang, lang.say("Actual {amount}", amount=won), won),
        drawable(lang, lang.say("Expected {amount}", amount=worth), worth),
    )
    for label, chips, colour, style, marker, size in (
        (labels[0], actual, _ACTUAL, "-", "o", 8),
        (labels[1], expected, _EXPECTED, "--", "D", 4.5),
    ):
        axes.plot(rounds, chips, style, c=colour, lw=2, marker=marker, ms=size, markevery=[-1], label=label)
    _frame(lang, axes, rounds[-1], min(*actual, *expected), max(*actual, *expected))
    spacing = {"columnspacing": 1, "handlelength": 2.8, "handletextpad": 0.5}
    columns = 2 if sum(width_of(label, 13) for label in labels) <= WIDTH - _LEGEND_LINES else 1
    figure.legend(
        loc="outside upper center", ncols=columns, frameon=False, fontsize=13, labelcolor=INK, **spacing
    )
    return png(figure)


def short(lang: Language, chips: float) -> str:
    """Signed, in few characters: `+7.5`, `−1,250`, `+12.5k`, `+1T`."""
    sign = "" if round(chips, 2) == 0 else "+" if chips > 0 else "−"
    return sign + digits(lang, abs(chips))


def digits(lang: Language, size: float) -> str:
    if size < 10_000:
        return _trimmed(lang, round(size, 2 if size < 100 else 1))
    size = float(f"{size:.3g}")
    unit, text = next((unit, text) for unit, text in _UNITS if size >= unit)
    number = _trimmed(lang, round(size / unit, 2))
    return drawable(lang, lang.say(text, number=number), text.format(number=number))


def _trimmed(lang: Language, number: float) -> str:
    """With no more decimals than it needs."""
    return lang.number(number, next((places for places in (0, 1) if round(number, places) == number), 2))


def _frame(lang: Language, axes: Axes, rounds: int, lowest: float, highest: float) -> None:
    # At least a chip each way, so that a flat line still has a scale.
    room = max((highest - lowest) * 0.08, 1)
    axes.set_ylim(lowest - room, highest + room)
    axes.set_xlim(0, max(rounds, 1) * 1.03)
    axes.xaxis.set_major_locator(MaxNLocator(4, integer=True, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_locator(MaxNLocator(6, integer=True, steps=[1, 2, 5, 10]))
    axes.xaxis.set_major_formatter(lambda played, _: digits(lang, played))
    axes.yaxis.set_major_formatter(lambda chips, _: short(lang, chips))
    axes.set_xlabel(drawable(lang, lang.say("Rounds played")), color=FAINT_INK, size=12)
    axes.set_ylabel(drawable(lang, lang.say("Chips won")), color=FAINT_INK, size=12)
    axes.tick_params(colors=FAINT_INK, labelsize=12, length=0, pad=5)
    axes.grid(axis="y", color=RULE, linewidth=0.6)
    axes.set_axisbelow(True)
    axes.spines[:].set_visible(False)
