"""Amounts as people type them. Every fair reading is worked out, and an amount must have exactly one."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from bot.engine.chips import CHIP, Chips
from bot.model.languages import LOCALES, SOURCE_LANGUAGE, spoken
from bot.model.numbers import number_format
from bot.model.refusals import AmbiguousAmount, NotAnAmount, NotPositive, NotWhole

LONGEST = 64
_MULTIPLIERS = {"k": 10**3, "kk": 10**6, "m": 10**6, "b": 10**9, "t": 10**12}
"""These work in every language."""

_PLAIN = re.compile("[1-9][0-9]{0,11}")
"""Nearly every bet is one of these, which everyone reads alike."""
_CUSTOM_EMOJI = re.compile(r"(?:<a?)?:(\w{2,32}):(?:\d+>)?", re.ASCII)
"""It counts as its name, which is all that a label can show of it."""
_REMARK = re.compile(r" ?\(.*\)$")
"""As in the suggestion "100 (10% of your chips)", since Discord may send a label in place of its value."""
_DIGITS = r"[.,]?[0-9]+(?:[.,_'’ ][0-9]+)*"
_TERM = re.compile(rf"({_DIGITS}) ?([^0-9]*)")
_NUMBER = re.compile(
    r"""
    (?P<whole> [1-9]\d{0,2} (?P<group>[.,_'’\ ]) \d{3} (?:(?P=group)\d{3})*
             | [1-9]\d? (?:,\d\d)+ ,\d{3}  # as in India
             | \d* )
    (?: (?!(?P=group)) (?P<mark>[.,]) (?P<fraction>\d+) )?
    """,
    re.VERBOSE | re.ASCII,
)
_THOUSANDS_OR_DECIMALS = re.compile(r"[1-9][0-9]{0,2}([.,])[0-9]{3}")


class Writer(NamedTuple):
    """What decides how a person's amounts are read."""

    language: str = SOURCE_LANGUAGE
    """The one that the bot answers them in."""
    locale: str = SOURCE_LANGUAGE
    """Their Discord's, for which there may be no translation."""
    symbol: str = ""
    """Their server's."""


class _Habits(NamedTuple):
    """Of a language and a locale together, with every word folded."""

    shares: dict[str, str]
    chips: list[str]
    multipliers: dict[str, set[int]]
    groups_with_point: bool
    has_decimal_comma: bool


def read_amount(typed: str, balance: Chips, limit: Chips, writer: Writer = Writer()) -> Chips:  # noqa: B008
    """Whole chips. Shares are of `balance` and round down, perhaps to 0; `max` also stops at `limit`."""
    if _PLAIN.fullmatch(typed):
        return int(typed) * CHIP
    if len(text := _CUSTOM_EMOJI.sub(r"\1", typed)) > LONGEST:
        raise NotAnAmount(typed)
    symbol, habits = _CUSTOM_EMOJI.sub(r"\1", writer.symbol), _habits(writer.language, writer.locale)
    # Only the bot puts a no-break space before the symbol, so there it cannot be a multiplier.
    text = _REMARK.sub("", folded(text.removesuffix(f"\u00a0{symbol}")))
    if share := habits.shares.get(text):
        return whole({"all": balance, "half": balance // 2, "max": min(balance, limit)}[share])

    readings = {
        reading
        for bare in _without_name(text.lstrip("+-− "), folded(symbol), habits)
        for reading in _readings(bare, balance, habits)
    }
    if not readings:
        raise NotAnAmount(typed)
    if text.startswith(("-", "−")) or not re.search("[1-9]", text):
        raise NotPositive
    if len(readings) > 1:
        raise AmbiguousAmount(typed, int(min(readings) * CHIP), int(max(readings) * CHIP))
    chips, part = divmod(readings.pop(), 1)
    if part:
        raise NotWhole(chips * CHIP)
    return chips * CHIP


def whole(amount: Chips) -> Chips:
    return amount - amount % CHIP


def is_multiplier(word: str) -> bool:
    """Whether players type it after a number to make that larger."""
    own = (each for locale in LOCALES.values() for each in locale.multipliers)
    return folded(word) in {*_MULTIPLIERS, *own}


@cache
def _habits(language: str, locale: str) -> _Habits:
    translations = [LOCALES[spoken(code) or SOURCE_LANGUAGE] for code in (SOURCE_LANGUAGE, language, locale)]
    formats = [number_format(code) for code in (language, spoken(language) or language, locale)]
    multipliers = defaultdict(set)
    for table in (_MULTIPLIERS, *(each.multipliers for each in translations + formats)):
        for word, size in table.items():
            multipliers[folded(word).rstrip(".")].add(size)
    return _Habits(
        shares={folded(word): meaning for each in translations for word, meaning in each.words.items()},
        chips=[folded(word) for each in translations for word in each.chips.split(", ")],
        multipliers=dict(multipliers),
        groups_with_point=any(each.thousands == "." for each in formats),
        has_decimal_comma=any(each.decimal == "," for each in formats),
    )


def _without_name(text: str, symbol: str, habits: _Habits) -> set[str]:
    """The text as it is, and without each word or sign for chips that it may hold."""
    return {
        *(text.removeprefix(sign).strip() for sign in (symbol, "$")),
        *(text.removesuffix(name).strip() for name in (symbol, "$", *habits.chips)),
    }


def _readings(text: str, balance: Chips, habits: _Habits) -> Iterator[Fraction]:
    """In chips."""
    if found := re.fullmatch(rf"({_DIGITS}) ?%|% ?({_DIGITS})", text):
        for percent in _numbers(found[1] or found[2], habits, scaled=True):
            yield Fraction(balance * percent // (100 * CHIP))
    elif re.fullmatch(_DIGITS, text):
        yield from _numbers(text, habits, scaled=False)
    elif term := _TERM.match(text):
        word, rest = term[2].strip(), text[term.end() :]
        for size in habits.multipliers.get(word.rstrip("."), ()):
            for number in _numbers(term[1], habits, scaled=True):
                if not rest:
                    yield number * size
                elif unicodedata.east_asian_width(word[0]) == "W" and "%" not in rest:  # as in 1万5000
                    yield from (number * size + each for each in _remainders(rest, size, habits))


def _remainders(text: str, size: int, habits: _Habits) -> Iterator[Fraction]:
    yield from (each for each in _readings(text, 0, habits) if each < size)
    if len(text) == 1:  # to many, 1万5 is short for 1万5000
        yield Fraction(int(text) * size, 10)


def _numbers(digits: str, habits: _Habits, *, scaled: bool) -> list[Fraction]:
    """`scaled` is whether a multiplier or a percent sign goes with them, which makes decimals likely."""
    if found := _THOUSANDS_OR_DECIMALS.fullmatch(digits):
        thousands = Fraction(digits.replace(found[1], ""))
        if not scaled and (found[1] == "," or habits.groups_with_point):
            return [thousands]
        if scaled and not habits.has_decimal_comma:
            return [thousands if found[1] == "," else thousands / 1000]
        return [thousands, thousands / 1000]
    if not (found := _NUMBER.fullmatch(digits)):
        return []
    fraction = found["fraction"] or ""
    number = Fraction(int(re.sub("[^0-9]", "", digits)), 10 ** len(fraction))
    # 1,0000 and, where a comma marks thousands, 10,00 are more likely slips than decimals.
    is_stray_comma = found["mark"] == "," and not (habits.has_decimal_comma or number % 1)
    return [] if not scaled and (len(fraction) > 2 or is_stray_comma) else [number]


def folded(text: str) -> str:
    """In lower case, with plain digits, signs and spaces, and without the accents that people leave off."""
    # Not NFKD throughout, which would read 5² as 52.
    plain = (
        unicodedata.normalize("NFKC", char) if unicodedata.east_asian_width(char) == "F" else char
        for char in unicodedata.normalize("NFD", text.lower())
        # Right-to-left keyboards and copied text bring invisible marks with them.
        if unicodedata.category(char) not in ("Cf", "Mn")
    )
    return " ".join("".join(str(unicodedata.decimal(char, char)) for char in plain).replace("ı", "i").split())
