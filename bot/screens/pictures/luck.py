"""A player's winnings beside what their play was worth. The gap between the lines is luck."""

from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from bot.engine.chips import CHIP
from bot.screens.pictures.canvas import FAINT_INK, GROUND, INK, RULE, blank, png

_HEIGHT = 270
_ACTUAL, _EXPECTED = "#6cb8ff", "#f5d95c"
_UNITS = ((10**15, "Q"), (10**12, "T"), (10**9, "B"), (10**6, "M"), (10**3, "k"))


def draw(points: Sequence[tuple[int, int, float]]) -> bytes:
    """Each point is rounds played, then actual and expected winnings in hundredths; oldest first."""
    rounds = [0, *(played for played, _, _ in points)]
    actual = [0, *(won / CHIP for _, won, _ in points)]
    expected = [0, *(worth / CHIP for _, _, worth in points)]

    figure = blank(_HEIGHT)
    figure.set_layout_engine("constrained", w_pad=0.14, h_pad=0.08)
    axes = figure.add_subplot(facecolor=GROUND)
    axes.axhline(0, color=FAINT_INK, linewidth=0.8)
    axes.fill_between(rounds, actual, expected, color=_ACTUAL, alpha=0.14, linewidth=0)
    for name, chips, colour, style, marker, size in (
        ("Actual", actual, _ACTUAL, "-", "o", 8),
        ("Expected", expected, _EXPECTED, "--", "D", 4.5),
    ):
        label = f"{name} {short(chips[-1])}"
        axes.plot(rounds, chips, style, c=colour, lw=2, marker=marker, ms=size, markevery=[-1], label=label)
    _frame(axes, rounds[-1], min(*actual, *expected), max(*actual, *expected))
    spacing = {"columnspacing": 1, "handlelength": 2.8, "handletextpad": 0.5}
    figure.legend(loc="outside upper center", ncols=2, frameon=False, fontsize=13, labelcolor=INK, **spacing)
    return png(figure)


def short(chips: float) -> str:
    """Signed, in few characters: `+7.5`, `−1,250`, `+12.5k`, `+1T`."""
    size = abs(chips)
    if size < 10_000:
        digits = f"{size:,.{2 if size < 100 else 1}f}".rstrip("0").rstrip(".")
    else:
        size = float(f"{size:.3g}")
        unit, suffix = next((unit, suffix) for unit, suffix in _UNITS if size >= unit)
        digits = f"{size / unit:g}{suffix}"
    return digits if digits == "0" else ("+" if chips > 0 else "−") + digits


def _frame(axes: Axes, rounds: int, lowest: float, highest: float) -> None:
    # At least a chip each way, so that a flat line still has a scale.
    room = max((highest - lowest) * 0.08, 1)
    axes.set_ylim(lowest - room, highest + room)
    axes.set_xlim(0, max(rounds, 1) * 1.03)
    axes.xaxis.set_major_locator(MaxNLocator(4, integer=True, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_locator(MaxNLocator(6, integer=True, steps=[1, 2, 5, 10]))
    axes.xaxis.set_major_formatter(lambda played, _: short(played).lstrip("+"))
    axes.yaxis.set_major_formatter(lambda chips, _: short(chips))
    axes.set_xlabel("Rounds played", color=FAINT_INK, size=12)
    axes.set_ylabel("Chips won", color=FAINT_INK, size=12)
    axes.tick_params(colors=FAINT_INK, labelsize=12, length=0, pad=5)
    axes.grid(axis="y", color=RULE, linewidth=0.6)
    axes.set_axisbelow(True)
    axes.spines[:].set_visible(False)
