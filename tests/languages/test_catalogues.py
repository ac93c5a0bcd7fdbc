"""Each catalogue is complete, current and safe to fill in."""

import re
import subprocess
import sys
from functools import cache
from string import Formatter

import pytest
from babel import Locale, numbers
from babel.messages.pofile import read_po

from bot.engine.rules import INSURANCE_MOVES, Move
from bot.model.amounts import Writer, read_amount
from bot.model.languages import LOCALES, SOURCE_LANGUAGE
from bot.model.refusals import NotAnAmount
from bot.screens.coaching.chart_parts import letter
from bot.screens.language import CATALOGUES, language, read_catalogue
from bot.screens.refusal_text import refusal

TRANSLATED = [code for code in LOCALES if code != SOURCE_LANGUAGE]
each_language = pytest.mark.parametrize("code", TRANSLATED)


def folder(code):
    return CATALOGUES / code.replace("-", "_")


@cache
def read(path):
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def catalogue(code):
    return read(folder(code) / "LC_MESSAGES" / "messages.po")


def keys(entries):
    return {(each.context, each.id) for each in entries if each.id}


def pairs(code):
    """Each translated form, with the English that it must match."""
    for entry in catalogue(code):
        if entry.pluralizable:
            yield from ((entry.id[1], form) for form in entry.string)
        elif entry.id:
            yield entry.id, entry.string


def blanks(text):
    return {(name, form, kind) for _, name, form, kind in Formatter().parse(text) if name is not None}


def test_each_language_has_a_folder_with_a_glossary():
    assert {path.parent for path in CATALOGUES.glob("*/glossary.md")} == set(map(folder, TRANSLATED))


@each_language
def test_no_entry_is_missing_or_stale(code, template):
    entries = catalogue(code)
    assert keys(entries) == keys(template), "run `make messages`"
    assert not entries.obsolete, "delete the lines that start with #~"
    assert [each.id for each in entries if each.fuzzy] == [], "check each draft, and remove its fuzzy mark"
    assert [english for english, text in pairs(code) if not text] == []
    assert {len(each.string) for each in entries if each.pluralizable} == {entries.num_plurals}


@each_language
def test_the_blanks_are_those_of_the_english(code):
    assert [text for english, text in pairs(code) if blanks(text) != blanks(english)] == []


@each_language
def test_commands_and_markdown_are_those_of_the_english(code):
    def marks(text):
        commands = sorted(re.findall(r"/(?:blackjack|chips|casino)(?: [a-z]+)?", text))
        return commands, text.count("**"), text.count("`"), text.count("\n"), text != text.strip()

    assert [text for english, text in pairs(code) if marks(text) != marks(english)] == []


@each_language
def test_the_bot_says_what_the_catalogue_holds(code):
    spoken = read_catalogue(code)
    for entry in catalogue(code):
        if entry.pluralizable:
            assert {spoken.ngettext(*entry.id, count) for count in (1, 2, 5, 10**6)} == set(entry.string)
        elif entry.context:
            assert spoken.pgettext(entry.context, entry.id) == entry.string
        elif entry.id:
            assert spoken.gettext(entry.id) == entry.string


@each_language
def test_a_hint_and_a_tip_have_different_words(code):
    assert language(code).say("Hint").lower() not in language(code).say("Turn tips on").lower()


@pytest.mark.parametrize("code", LOCALES)
def test_numbers_are_written_as_the_cldr_writes_them(code):
    lang, locale = language(code), Locale.parse(code, sep="-")
    assert lang.amount(123_456_750) == numbers.format_decimal(1_234_567.5, "#,##0.00", locale)
    assert lang.number(12_345.678, 1) == numbers.format_decimal(12_345.7, locale=locale)
    percent = numbers.format_percent(-0.125, locale=locale, decimal_quantization=False)
    assert lang.percent(-0.125) == percent.replace("-", "−").replace("\u202f", "\u00a0")


@pytest.mark.parametrize(
    ("chips", "said"),
    [(1, "1 фишка"), (3, "3 фишки"), (11, "11 фишек"), (21, "21 фишка"), (7.5, "7,50 фишки")],
)
def test_plurals_follow_the_language(chips, said):
    assert language("ru").chips(int(chips * 100)) == said


def test_a_fraction_below_two_is_singular_in_french():
    assert [language("fr").chips(each) for each in (128, 250)] == ["1,28 jeton", "2,50 jetons"]


@pytest.mark.parametrize("code", LOCALES)
def test_every_amount_that_is_offered_as_an_example_can_be_read(code):
    examples = refusal(language(code), NotAnAmount("x")).text.split("`")[1::2]
    amounts = [read_amount(each, 2000_00, 600_00, Writer(code)) // 100 for each in examples]
    assert amounts == [50, 1000, 1500, 500, 1000, 2000, 600]


def test_a_language_takes_no_memory_until_it_is_used():
    script = """
import tracemalloc
from bot.screens import language
print(language._catalogue.cache_info().currsize)
tracemalloc.start()
for code in language.LOCALES:
    language.language(code)
print(tracemalloc.get_traced_memory()[1])
"""
    at_first, peak = map(int, subprocess.check_output([sys.executable, "-c", script]).split())
    assert at_first == 1
    assert 0 < peak < 10 * 2**20


@pytest.mark.parametrize("code", LOCALES)
def test_the_chart_has_a_letter_of_its_own_for_each_move(code):
    letters = [letter(language(code), move) for move in Move if move not in INSURANCE_MOVES]
    assert len({each.lower() for each in letters}) == 5
    assert all(len(each) == len(each.lower()) == 1 and each.isupper() for each in letters)
