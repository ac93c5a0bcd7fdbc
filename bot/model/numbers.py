"""How each of Discord's locales writes numbers, as the Unicode CLDR has it."""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from babel import Locale, UnknownLocaleError, localedata
from babel.numbers import get_decimal_symbol, get_group_symbol


class NumberFormat(NamedTuple):
    thousands: str
    decimal: str
    percent: str
    """With `{}` for the number."""
    multipliers: Mapping[str, int]
    """What can follow a number, such as `Mio.` or `万`."""


_ENGLISH = NumberFormat(",", ".", "{}%", {"thousand": 10**3, "million": 10**6, "billion": 10**9, "bn": 10**9})
"""Written out, so that a bot whose players all read English loads none of Babel's data."""


@cache
def number_format(code: str) -> NumberFormat:
    """`code` is one of Discord's. One that Babel does not know is taken for English."""
    if code.partition("-")[0] == "en":
        return _ENGLISH
    try:
        locale = Locale.parse(code, sep="-")
    except (ValueError, UnknownLocaleError):
        return _ENGLISH
    percent = locale.percent_formats[None]
    found = NumberFormat(
        get_group_symbol(locale),
        get_decimal_symbol(locale),
        f"{percent.prefix[0]}{{}}{percent.suffix[0]}",
        _multipliers(locale),
    )
    localedata.clear_caches()  # Babel would keep over a megabyte for each locale
    return found


def _multipliers(locale: Locale) -> dict[str, int]:
    """The CLDR has a pattern for each power of ten, such as `00 Mio'.'` for 10,000,000."""
    return {
        word: int(power) // 10 ** (form.pattern.count("0") - 1)
        for length in ("short", "long")
        for forms in locale.compact_decimal_formats[length].values()
        for power, form in forms.items()
        if (word := form.suffix[0].replace("'", "").strip()) and "0" in form.pattern
    }
