"""What the pictures share: a phone's width, and a dark ground of their own that suits either theme."""

from io import BytesIO

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from bot.screens.language import Language

WIDTH = 390
"""In points. A phone shows a point as about one pixel, so font sizes read as they would on a web page."""
GROUND, INK, FAINT_INK, RULE = "#1e1f22", "#f2f3f5", "#b5bac1", "#3f4147"
_POINTS_AN_INCH = 72
_PIXELS_A_POINT = 2.5


def blank(height: float) -> Figure:
    # Without pyplot there is no window system to find and no figure to close.
    inches = (WIDTH / _POINTS_AN_INCH, height / _POINTS_AN_INCH)
    figure = Figure(inches, dpi=_POINTS_AN_INCH * _PIXELS_A_POINT, facecolor=GROUND)
    FigureCanvasAgg(figure)
    return figure


def drawable(lang: Language, words: str, otherwise: str = "") -> str:
    """A script that the font lacks is left to the message beside the picture."""
    return words if lang.locale.in_font else otherwise


def width_of(text: str, size: float, *, bold: bool = False) -> float:
    font = FontProperties(size=size, weight="bold" if bold else "normal")
    width, _, _ = text_to_path.get_text_width_height_descent(text, font, ismath=False)
    return width


def png(figure: Figure) -> bytes:
    file = BytesIO()
    figure.savefig(file, format="png")
    return file.getvalue()
