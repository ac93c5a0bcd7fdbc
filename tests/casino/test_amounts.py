import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.engine.chips import CHIP
from bot.model import refusals as no
from bot.model.amounts import read_amount

BALANCE, LIMIT = 1007_50, 600_00


@pytest.mark.parametrize(
    ("typed", "chips"),
    [
        ("50", 50),
        (" 50 ", 50),
        ("+50", 50),
        ("50.00", 50),
        ("50 chips", 50),
        ("５０", 50),  # noqa: RUF001
        ("1,000", 1000),
        ("1 000", 1000),
        ("1\u202f000", 1000),
        ("\u200f50\u200e", 50),
        ("\u2067 1\u200b,000 \u2069", 1000),
        ("\ufeff\u061c٥٠", 50),  # noqa: RUF001
        ("\u202bhalf\u202c", 503),
        ("5\ufe0f0", 50),
        ("1,234,567", 1_234_567),
        ("1.5k", 1500),
        ("1,5k", 1500),
        (".5K", 500),
        ("1.001k", 1001),
        ("2M", 2_000_000),
        ("25%", 251),
        ("12.5 %", 125),
        ("0.01%", 0),
        ("half", 503),
        ("ALL", 1007),
        ("max", 600),
    ],
)
def test_amounts_as_people_type_them(typed, chips):
    assert read_amount(typed, BALANCE, LIMIT) == chips * CHIP


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        *((typed, no.NotPositive) for typed in ("0", "0k", "0%", "-5", "−5", "-50%")),
        *((typed, no.NotWhole) for typed in ("1.5", "0.5", "1,5", "1.0005k")),
        *(
            (typed, no.Unreadable)
            for typed in ("", "\u200f", "abc", "nan", "inf", "1e3", "k", "5 5", "0x10", "9" * 65)
        ),
        *((typed, no.Unreadable) for typed in ("1.000", "1234,567", "1,00,0", "1,0000", "10,00", "5²", "½")),
    ],
)
def test_bad_amounts_are_refused_by_cause(typed, reason):
    with pytest.raises(reason):
        read_amount(typed, BALANCE, LIMIT)


@given(st.text() | st.text("0123456789.,_ kmb%-+"), st.integers(0, 10**15))
def test_any_text_is_whole_chips_or_a_refusal(typed, balance):
    try:
        amount = read_amount(typed, balance, LIMIT)
    except (no.Unreadable, no.NotPositive, no.NotWhole):
        return
    assert amount >= 0
    assert amount % CHIP == 0


@given(st.integers(1, 10**12))
def test_a_number_reads_back_with_or_without_commas(chips):
    assert read_amount(f"{chips:,}", 0, 0) == read_amount(str(chips), 0, 0) == chips * CHIP
