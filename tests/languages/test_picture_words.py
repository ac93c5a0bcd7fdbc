"""Pictures are drawn with the one font that comes with matplotlib, so a bare server draws them alike."""

import pickle

import pytest
from matplotlib.text import Text

from bot.coach.chart import chart
from bot.engine.rules import Rules
from bot.model.languages import LOCALES
from bot.screens.language import language
from bot.screens.pictures import canvas, luck, stacks, strategy

PICTURES = {
    strategy: lambda values: (Rules(), chart(values, Rules())),
    luck: lambda _: ([(1, -1250_00, -3.5), (20_000, -123_456_00, -45_600_00)],),
    stacks: lambda _: ([("さくら", (1000_00, 1500_00)), ("Боб 🎲", (1000_00, 50_00))],),
}


@pytest.mark.filterwarnings("error:Glyph")
@pytest.mark.parametrize("code", LOCALES)
@pytest.mark.parametrize("picture", PICTURES, ids=lambda each: each.__name__)
def test_no_glyph_is_missing_and_no_word_is_cut_off(picture, code, values, monkeypatch):
    figures = []
    monkeypatch.setattr(picture, "png", lambda figure: figures.append(figure) or canvas.png(figure))
    picture.draw(pickle.loads(pickle.dumps(language(code))), *PICTURES[picture](values))
    (figure,) = figures
    words = [each for each in figure.findobj(Text) if any(map(str.isalpha, each.get_text()))]
    ticks = {label for axes in figure.axes for label in (*axes.get_xticklabels(), *axes.get_yticklabels())}
    boxes = {each.get_text(): each.get_window_extent() for each in words if each not in ticks}
    assert [text for text, box in boxes.items() if box.x0 < 0 or box.x1 > figure.bbox.x1] == []
