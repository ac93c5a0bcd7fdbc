from contextlib import suppress

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from bot.engine.chips import CHIP
from bot.model import refusals as no
from bot.model.amounts import read_amount
from bot.model.languages import LOCALES
from bot.screens.language import language

BALANCE, LIMIT = 1007_50, 600_00


@pytest.mark.parametrize(
    ("typed", "chips"),
    [
        ("50", 50),
        (" 50 ", 50),
        ("+50", 50),
        ("50.00", 50),
        ("50 chips", 50),
        ("５０", 50),
        ("1,000", 1000),
        ("1 000", 1000),
        ("1\u202f000", 1000),
        ("\u200f50\u200e", 50),
        ("\u2067 1\u200b,000 \u2069", 1000),
        ("\ufeff\u061c٥٠", 50),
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
            (typed, no.NotAnAmount)
            for typed in ("", "\u200f", "abc", "nan", "inf", "1e3", "k", "5 5", "0x10", "9" * 65)
        ),
        *((typed, no.NotAnAmount) for typed in ("1.000", "1234,567", "1,00,0", "1,0000", "10,00", "5²", "½")),
    ],
)
def test_bad_amounts_are_refused_by_cause(typed, reason):
    with pytest.raises(reason):
        read_amount(typed, BALANCE, LIMIT)


@given(st.text() | st.text("0123456789.,_ kmb%-+"), st.integers(0, 10**15))
def test_any_text_is_whole_chips_or_a_refusal(typed, balance):
    try:
        amount = read_amount(typed, balance, LIMIT)
    except (no.NotAnAmount, no.NotPositive, no.NotWhole):
        return
    assert amount >= 0
    assert amount % CHIP == 0


@given(st.integers(1, 10**12))
def test_a_number_reads_back_with_or_without_commas(chips):
    assert read_amount(f"{chips:,}", 0, 0) == read_amount(str(chips), 0, 0) == chips * CHIP


@pytest.mark.parametrize(
    ("language", "typed", "chips"),
    [
        *((language, "1.000", 1000) for language in ("de", "es-ES", "pt-BR", "tr")),
        ("de", "1.234.567", 1_234_567),
        ("de", "1.000,00", 1000),
        ("de", "50,00", 50),
        ("de", "1,000", 1000),
        ("de", "1.500k", 1500),
        ("de", "Hälfte", 503),
        ("de", "ALLES", 1007),
        ("de", "all", 1007),
        ("es-ES", "maximo", 600),
        ("es-ES", "1,5 mil", 1500),
        ("pt-BR", "metade", 503),
        ("fr", "1\u202f000,00", 1000),
        ("fr", "moitie", 503),
        ("tr", "YARISI", 503),
        ("tr", "HEPSİ", 1007),
        ("tr", "%25", 251),
        ("tr", "%12,5", 125),
        ("tr", "2 bin", 2000),
        ("ru", "все", 1007),
        ("ru", "Половина", 503),
        ("ru", "1,5к", 1500),
        ("ru", "1.5к", 1500),
        ("ru", "2к фишек", 2000),
        ("ru", "50 фишек", 50),
        ("de", "1,5 Tsd.", 1500),
        ("es-ES", "1.5 mil fichas", 1500),
        ("ja", "1万枚", 10_000),
        ("ru", "2 тыс.", 2000),
        ("es-ES", "1 millon", 10**6),
        ("es-ES", "1 millón de fichas", 10**6),
        ("de", "2 Millionen", 2 * 10**6),
        ("ru", "1 миллион", 10**6),
        ("ru", "5 тысяч", 5000),
        ("ja", "50チップ", 50),
        ("ja", "全額", 1007),
        ("ja", "1.5万", 15_000),
        ("ja", "１，０００", 1000),
        ("ja", "２５％", 251),
    ],
)
def test_amounts_as_each_language_writes_them(language, typed, chips):
    assert read_amount(typed, BALANCE, LIMIT, language) == chips * CHIP


@pytest.mark.parametrize(
    ("language", "typed"),
    [
        *((language, "1.000") for language in ("fr", "ru", "ja")),
        *(
            ("de", typed)
            for typed in ("1234.567", "1.00.0", "1234,567", "1,0000", "1.000.5", "5²", "%25", "todo")
        ),
        ("ru", "1.500к"),
        ("ru", "1к к"),
        ("tr", "%25k"),
        ("tr", "%25%"),
        ("ja", "10,00"),
        ("en", "alles"),
    ],
)
def test_what_a_language_does_not_settle_is_still_refused(language, typed):
    with pytest.raises(no.NotAnAmount):
        read_amount(typed, BALANCE, LIMIT, language)


@given(st.from_regex(r"[1-9][0-9]{0,3}([., ][0-9]{1,4}){0,2}[km%]?", fullmatch=True))
def test_an_amount_that_english_takes_means_the_same_in_every_language(typed):
    with suppress(no.Refusal):
        meant = read_amount(typed, BALANCE, LIMIT)
        assert [_read_or_none(typed, code) for code in LOCALES] == [meant] * len(LOCALES)


@pytest.mark.parametrize("code", LOCALES)
@given(chips=st.integers(1, 10**12))
@example(chips=10**6)  # it has a plural form of its own in three languages
def test_an_amount_reads_back_as_it_is_shown(chips, code):
    assert read_amount(language(code).chips(chips * CHIP), 0, 0, code) == chips * CHIP


def _read_or_none(typed, code):
    with suppress(no.Refusal):
        return read_amount(typed, BALANCE, LIMIT, code)
