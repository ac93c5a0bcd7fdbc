from contextlib import suppress

import discord
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from bot.casino.players.preferences import Suggestion, Suggestions
from bot.engine.chips import CHIP
from bot.model import refusals as no
from bot.model.amounts import Writer, read_amount
from bot.model.languages import LOCALES, players_language
from bot.screens.language import language
from bot.screens.players.player_options import bet_choices

BALANCE, LIMIT = 1007_50, 600_00
DISCORD_LOCALES = [each.value for each in discord.Locale]
SYMBOLS = ["", "🪙", "❤️", "$", "R$", "kr", "E", "mil", "all", "円", f"<a:{'x' * 32}:{'9' * 20}>"]


def read(typed, locale, symbol=""):
    return read_amount(typed, BALANCE, LIMIT, Writer(players_language(None, locale, ""), locale, symbol))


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
        ("1kk", 1_000_000),
        ("1,500k", 1_500_000),
        ("1,00,000", 100_000),
        ("1.234.567", 1_234_567),
        ("$50", 50),
        ("all-in", 1007),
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
        *((typed, no.NotAnAmount) for typed in ("1k5", "1234,567", "1,00,0", "1,0000", "10,00", "5²", "½")),
    ],
)
def test_bad_amounts_are_refused_by_cause(typed, reason):
    with pytest.raises(reason):
        read_amount(typed, BALANCE, LIMIT)


@given(st.text() | st.text("0123456789.,_ kmb%-+万千("), st.integers(0, 10**15), st.sampled_from([*LOCALES]))
def test_any_text_is_whole_chips_or_a_refusal(typed, balance, code):
    try:
        amount = read_amount(typed, balance, LIMIT, Writer(code))
    except (no.NotAnAmount, no.NotPositive, no.NotWhole, no.AmbiguousAmount):
        return
    assert amount >= 0
    assert amount % CHIP == 0


@given(st.integers(1, 10**12))
def test_a_number_reads_back_with_or_without_commas(chips):
    assert read_amount(f"{chips:,}", 0, 0) == read_amount(str(chips), 0, 0) == chips * CHIP


@pytest.mark.parametrize(
    ("language", "typed", "chips"),
    [
        *((language, "1.000", 1000) for language in ("de", "es-ES", "pt-BR", "tr", "it", "id")),
        ("de", "1.234.567", 1_234_567),
        ("de", "1.000,00", 1000),
        ("de", "50,00", 50),
        ("de", "1,000", 1000),
        ("es-419", "1,500.00", 1500),
        ("id", "5rb", 5000),
        ("hi", "2 लाख", 200_000),
        ("ko", "1만 5천", 15_000),
        ("ja", "1万5000", 15_000),
        ("ja", "1億2千万", 120_000_000),
        ("a-new-one", "1,000", 1000),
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
    assert read(typed, language) == chips * CHIP


@pytest.mark.parametrize(
    ("language", "typed"),
    [
        *(("de", typed) for typed in ("1234.567", "1.00.0", "1234,567", "1,0000", "1.000.5", "5²", "todo")),
        ("ja", "1万50000"),
        ("ru", "1к к"),
        ("tr", "%25k"),
        ("tr", "%25%"),
        ("ja", "10,00"),
        ("en", "alles"),
    ],
)
def test_what_a_language_does_not_settle_is_still_refused(language, typed):
    with pytest.raises(no.NotAnAmount):
        read(typed, language)


@pytest.mark.parametrize(
    ("locale", "typed", "readings"),
    [
        *((locale, "1.000", (1, 1000)) for locale in ("en-US", "fr", "ru", "ja")),
        ("de", "1,500k", (1500, 1_500_000)),
        ("de", "1.500k", (1500, 1_500_000)),
        ("fr", "1,250k", (1250, 1_250_000)),
        ("tr", "2B", (2000, 2 * 10**9)),
        ("de", "2T", (2000, 2 * 10**12)),
        ("id", "2M", (2 * 10**6, 2 * 10**9)),
        ("zh-CN", "1万5", (10_005, 15_000)),
    ],
)
def test_what_could_be_meant_two_ways_is_refused_with_both(locale, typed, readings):
    with pytest.raises(no.AmbiguousAmount) as refused:
        read(typed, locale)
    assert (refused.value.smaller / CHIP, refused.value.larger / CHIP) == readings


@pytest.mark.parametrize(
    ("typed", "symbol"),
    [("50 🪙", "🪙"), ("🪙50", "🪙"), ("50❤", "❤️"), ("50KR", "kr"), ("50 :gem:", f"<:gem:{'9' * 18}>")],
)
def test_the_servers_symbol_may_be_typed(typed, symbol):
    assert read(typed, "en-US", symbol) == 50 * CHIP


def test_a_symbol_that_is_a_multiplier_in_the_writers_locale_is_not_guessed_at():
    with pytest.raises(no.AmbiguousAmount):
        read("50 E", "hu", "E")


@given(st.from_regex(r"[1-9][0-9]{0,3}([., ][0-9]{1,4}){0,2}[km%]?", fullmatch=True))
def test_no_amount_is_taken_for_one_thing_here_and_another_there(typed):
    meant = set()
    for locale in DISCORD_LOCALES:
        with suppress(no.Refusal):
            meant.add(read(typed, locale))
    assert len(meant) <= 1


@given(
    chips=st.integers(1, 10**12),
    locale=st.sampled_from(DISCORD_LOCALES),
    chosen=st.sampled_from([None, *LOCALES]),
    symbol=st.sampled_from(SYMBOLS),
)
@example(chips=10**6, locale="fr", chosen=None, symbol="")  # a million has a plural form of its own
def test_whatever_is_shown_or_suggested_reads_back(chips, locale, chosen, symbol):
    assert_reads_back(chips * CHIP, Writer(players_language(chosen, locale, ""), locale, symbol))


@pytest.mark.parametrize("locale", DISCORD_LOCALES)
def test_thousands_read_back_in_every_locale_and_language_with_any_symbol(locale):
    for chosen in (None, *LOCALES):
        for symbol in SYMBOLS:
            assert_reads_back(1500 * CHIP, Writer(players_language(chosen, locale, ""), locale, symbol))


def assert_reads_back(amount, writer):
    lang = language(writer.language, writer.symbol)
    offers = [Suggestion(amount, percent) for percent in (None, 10, 100)]
    shown = [lang.amount(amount), lang.signed(amount), lang.chips(amount)]
    for balance in (0, amount):
        for label, value in bet_choices(lang, str(amount // CHIP), Suggestions(amount, offers, balance)):
            shown += [label, value]
    assert {read_amount(each, 0, 0, writer) for each in shown} == {amount}


def test_latin_american_spanish_has_spanish_words_and_its_own_numbers():
    shown = [language(players_language(None, each, "")).chips(1500_50) for each in ("es-419", "es-ES")]
    assert shown == ["1,500.50 fichas", "1.500,50 fichas"]
