"""The finalists' stacks, round by round."""

from collections.abc import Sequence

from matplotlib import font_manager
from matplotlib.ticker import MaxNLocator

from bot.engine.chips import CHIP, Chips
from bot.screens.language import Language
from bot.screens.pictures.canvas import FAINT_INK, GROUND, INK, RULE, blank, drawable, png

_HEIGHT = 320
_LONGEST_NAME = 14
# The markers differ too, so that the lines can be told apart without colour.
_LINES = tuple(
    zip(("#f5d95c", "#6cb8ff", "#ff8f6b", "#45b98f", "#d59bff", "#f2f3f5", "#8d949e"), "oDs^vPX", strict=True)
)


def draw(lang: Language, finalists: Sequence[tuple[str | None, Sequence[Chips]]]) -> bytes:
    """Each finalist's name and stacks, from the champion down."""
    figure = blank(_HEIGHT)
    figure.set_layout_engine("constrained", w_pad=0.14, h_pad=0.08)
    axes = figure.add_subplot(facecolor=GROUND)
    for place, ((name, stacks), (colour, marker)) in enumerate(zip(finalists, _LINES, strict=False), start=1):
        chips, width = [each / CHIP for each in stacks], 3.5 if place == 1 else 1.8
        axes.plot(
            chips, c=colour, marker=marker, ms=6, lw=width, zorder=20 - place, label=_label(place, name)
        )
    axes.xaxis.set_major_locator(MaxNLocator(6, integer=True, min_n_ticks=1))
    axes.xaxis.set_major_formatter(
        lambda number, _: (
            lang.number(number) if number else drawable(lang, lang.say_as("final", "Start"), "0")
        )
    )
    axes.yaxis.set_major_locator(MaxNLocator(5, integer=True, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(lambda chips, _: lang.number(chips))
    axes.set_xlabel(drawable(lang, lang.say("Stack after each round")), color=FAINT_INK, size=13)
    axes.tick_params(colors=FAINT_INK, labelsize=13, length=0, pad=5)
    axes.grid(axis="y", color=RULE, linewidth=0.6)
    axes.spines[:].set_visible(False)
    legend = figure.legend(loc="outside upper center", ncols=2, frameon=False, fontsize=13, labelcolor=INK)
    for text in legend.get_texts():
        text.set_parse_math(False)  # a name is text, whatever signs it holds
    return png(figure)


def _label(place: int, name: str | None) -> str:
    """The message names each place, so a name that the font cannot draw is left to it."""
    glyphs = font_manager.get_font(font_manager.findfont(font_manager.FontProperties())).get_charmap()
    shown = "".join(char for char in name or "" if char.isprintable() and ord(char) in glyphs).strip()
    return f"{place}. {shown[:_LONGEST_NAME]}"
