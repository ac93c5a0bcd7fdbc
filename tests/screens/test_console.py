import pytest
from rich.console import Console

from bot.screens.console import draw
from bot.screens.screen import Tone

RESULT = (
    "## 🎉 Blackjack! +75\n**Ann** has\n```\n|A  | |K  |\n|  ♠\ufe0e| |  ♥\ufe0e|\n```\n-# 1,075 chips · `9♦`"
)


def coloured(*what):
    console = Console(force_terminal=True, color_system="standard", no_color=False, soft_wrap=True)
    with console.capture() as shown:
        console.print(draw(*what), end="")
    return shown.get()


def test_markup_is_dropped_without_colour():
    assert draw(RESULT, Tone.GOOD).plain == (
        "🎉 Blackjack! +75\nAnn has\n|A  | |K  |\n|  ♠| |  ♥|\n1,075 chips | 9♦"
    )


def test_verdicts_and_red_suits_are_coloured():
    verdict, name, _, suits, small = coloured(RESULT, Tone.GOOD).split("\n")
    assert verdict == "\x1b[1;32m🎉 Blackjack! +75\x1b[0m"
    assert name == "\x1b[1mAnn\x1b[0m has"
    assert suits == "|  ♠| |  \x1b[31m♥\x1b[0m|"
    assert small == "\x1b[2m1,075 chips | 9\x1b[0m\x1b[2;31m♦\x1b[0m"
    assert coloured("## Bust", Tone.BAD).startswith("\x1b[1;31m")


def test_letters_are_red_only_on_cards():
    assert coloured("H `10H KS`") == "H 10\x1b[31mH\x1b[0m KS"


@pytest.mark.parametrize(
    ("text", "drawn"),
    [
        ("## 💥 Bust! −50", "Bust! -50"),
        ("⚠\ufe0f Careful", "Careful"),
        ("▶ **Hand 1** · “soft”…", '> Hand 1 | "soft"...'),
        (r"**a\*\*b** \`c\` \# d", "a**b `c` # d"),
    ],
)
def test_an_ascii_terminal_gets_ascii(text, drawn):
    assert draw(text, unicode=False).plain == drawn
