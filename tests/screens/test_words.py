import dataclasses
import pickle
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.engine.rules import Move
from bot.model.refusals import Daily, Refusal, RoleFault, Where
from bot.screens import words
from bot.screens.language import ENGLISH
from bot.screens.refusal_text import refusal

SAMPLES = {
    "daily": Daily(500_00, None),
    "where": Where(1, 2, 3),
    "allowed": (1, 2),
    "missing": ("send_messages",),
    "move": Move.SPLIT,
    "fault": RoleFault.MODERATES,
    **dict.fromkeys(["typed", "commitment", "opener", "turn", "zone"], "{text}"),
}


@pytest.mark.parametrize(
    ("amount", "shown"), [(0, "0"), (750, "7.50"), (-5, "−0.05"), (1234567_00, "1,234,567")]
)
def test_amounts(amount, shown):
    assert ENGLISH.amount(amount) == shown


@pytest.mark.parametrize(
    ("amount", "shown"), [(0, "0 chips"), (100, "1 chip"), (150, "1.50 chips"), (1000_00, "1,000 chips")]
)
def test_only_exactly_one_chip_is_singular(amount, shown):
    assert ENGLISH.chips(amount) == shown


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Zoë 👩\u200d🚀", "Zoë 👩\u200d🚀"),
        ("```", r"\`\`\`"),
        ("@everyone", "@\u200beveryone"),
        ("<@1>", "\\<@\u200b1\\>"),
        ("[a](https://b.c)", "\\[a\\](https:\u200b//b.c)"),
        ("back\\", "back\\\\"),
        ("\u202eevil\n# big", r"evil \# big"),
        ("\u200b", "Someone"),
        ("שרה 7", "\u2068שרה 7\u2069"),
        ("\u2069محمد\u2067", "\u2068محمد\u2069"),
    ],
)
def test_names_stay_text(name, shown):
    assert words.named(ENGLISH, name) == f"**{shown}**"


@given(st.text("`*_~|<>@\\\nab") | st.text())
def test_no_markup_survives(text):
    assert not re.search(r"[`*_~|<>\n\\]|@(?!\u200b)", re.sub(r"\\.", "", words.literal(text)))


@pytest.mark.parametrize("kind", Refusal.__subclasses__(), ids=lambda kind: kind.__name__)
def test_every_refusal_has_words_and_survives_a_worker(kind):
    reason = kind(*(SAMPLES.get(field.name, 700) for field in dataclasses.fields(kind)))
    assert len(refusal(ENGLISH, reason).text) > 20
    assert refusal(ENGLISH, pickle.loads(pickle.dumps(reason))) == refusal(ENGLISH, reason)
