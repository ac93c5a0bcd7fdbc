from functools import cache, partial
from io import BytesIO
from itertools import combinations

import pytest
from matplotlib.image import imread

from bot.coach.chart import HandKind, Holding, chart
from bot.coach.solver import solve
from bot.coach.table import Variant
from bot.engine.rules import Rules
from bot.screens.coaching import chart_parts
from bot.screens.language import ENGLISH
from bot.screens.pictures import canvas, luck, strategy

solved = cache(solve)


@pytest.fixture
def figures(monkeypatch):
    """The figures behind the pictures drawn, to read their text back."""
    drawn = []

    def png(figure):
        drawn.append(figure)
        return canvas.png(figure)

    monkeypatch.setattr(strategy, "png", png)
    monkeypatch.setattr(luck, "png", png)
    return drawn


def assert_legible(figure, texts):
    """On a phone: large enough, inside the picture, and none on top of another."""
    assert min(text.get_fontsize() for text in texts) >= 12
    boxes = [text.get_window_extent() for text in texts]
    assert all(figure.bbox.contains(*box.min) and figure.bbox.contains(*box.max) for box in boxes)
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))


@pytest.mark.parametrize(
    ("rules", "stated"),
    [
        (Rules(), ["6 decks", "stands on soft 17", "3:2", "double after split", "late surrender"]),
        (
            Rules(1, "hit", False, False, "6:5"),
            ["1 deck ", "hits soft 17", "6:5", "no double", "no surrender"],
        ),
        (Rules(8, "hit", False), ["8 decks", "Surrender, else split", "Surrender, else stand"]),
        (Rules(1, "hit", False, False, "6:5", "none", "10-11", 3, True, True), ["no hole card", "10-11"]),
    ],
)
def test_the_chart_states_its_rules_and_fits_a_phone(figures, rules, stated):
    height, width, _ = imread(
        BytesIO(strategy.draw(ENGLISH, rules, chart(solved(Variant.of(rules)), rules)))
    ).shape
    assert height < 2 * width
    [figure] = figures
    words = "\n".join(text.get_text() for text in figure.axes[0].texts)
    assert [phrase for phrase in stated if phrase not in words] == []
    assert_legible(figure, figure.axes[0].texts)


def test_a_marked_cell_is_framed(figures, values):
    strategy.draw(ENGLISH, Rules(), chart(values, Rules()), {(Holding(HandKind.SOFT, 18), 3)})
    [axes] = figures[0].axes
    frames = [patch.get_bbox() for patch in axes.patches if not patch.get_fill()]
    inside = {text.get_text() for text in axes.texts for box in frames if box.contains(*text.get_position())}
    beside = {text.get_text() for text in axes.texts if frames[0].containsy(text.get_position()[1])}
    assert (inside, "18" in beside) == ({"Ds"}, True)


def test_the_chart_can_be_read_by_its_letters_alone():
    rules = Rules(soft17="hit")
    rows = chart(solved(Variant.of(rules)), rules)
    legend = chart_parts.cells_used(rows)
    assert [chart_parts.symbol(ENGLISH, cell) for cell in legend] == [
        "H",
        "P",
        "S",
        "D",
        "Ds",
        "R",
        "Rp",
        "Rs",
    ]
    soft = chart_parts.sections(rows)[HandKind.SOFT]
    assert {line.label: " ".join(map(partial(chart_parts.symbol, ENGLISH), line.cells)) for line in soft} == {
        "13–14": "H H H D D H H H H H",
        "15–16": "H H D D D H H H H H",
        "17": "H D D D D H H H H H",
        "18": "Ds Ds Ds Ds Ds S S H H H",
        "19": "S S S S Ds S S S S S",
        "20–21": "S S S S S S S S S S",
    }


@pytest.mark.parametrize(
    ("points", "legend"),
    [
        ([(1, 5000, -17.0)], ["Actual +50", "Expected −0.17"]),
        ([(1, 0, 0.0), (2, 0, 0.0)], ["Actual 0", "Expected 0"]),
        ([(5, 10**14, -3e11), (9, -(10**14), -888e11)], ["Actual −1T", "Expected −888B"]),
        ([(3, -888850, -888880.0)], ["Actual −8,888.5", "Expected −8,888.8"]),
        ([(n * 5000, n % 7 * 10**6, n * -1e4) for n in range(1, 261)], ["Actual +10k", "Expected −26k"]),
    ],
)
def test_winnings_start_from_zero_and_stay_in_view(figures, points, legend):
    assert luck.draw(ENGLISH, points).startswith(b"\x89PNG")
    [figure] = figures
    [axes] = figure.axes
    _, actual, expected = axes.lines
    assert actual.get_xydata().tolist() == [[0, 0], *([n, won / 100] for n, won, _ in points)]
    assert expected.get_xydata().tolist() == [[0, 0], *([n, worth / 100] for n, _, worth in points)]
    assert actual.get_linestyle() != expected.get_linestyle()
    low, high = axes.get_ylim()
    assert all(low < chips < high for line in (actual, expected) for chips in line.get_ydata())
    assert [text.get_text() for text in figure.legends[0].texts] == legend
    assert_legible(figure, [*figure.legends[0].texts, axes.xaxis.label, axes.yaxis.label])


@pytest.mark.parametrize(
    ("chips", "text"),
    [(-0.001, "0"), (7.5, "+7.5"), (100, "+100"), (-1250, "−1,250"), (12_500, "+12.5k"), (999_999, "+1M")],
)
def test_amounts_are_shortened(chips, text):
    assert luck.short(ENGLISH, chips) == text
