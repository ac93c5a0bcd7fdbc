"""Amounts as people type them."""

import re
import unicodedata
from collections.abc import Mapping

from bot.engine.chips import CHIP, Chips
from bot.model.languages import LOCALES, SOURCE_LANGUAGE, Locale
from bot.model.refusals import NotAnAmount, NotPositive, NotWhole

LONGEST = 64
_SCALES = {"": 1, "k": 10**3, "m": 10**6, "b": 10**9, "t": 10**12}
_AMOUNT = re.compile(
    r"""
    (?P<sign>[-−+]?) \s* \$?
    (?=[.,]?\d)
    (?P<whole> [1-9]\d{0,2} (?:[,_'\ ]\d{3})+ | \d* )
    (?: (?P<mark>[.,]) (?P<fraction>\d+) )?
    \s* (?P<unit>[kmbt%]?) (?:\s*chips?)?
    """,
    re.VERBOSE | re.ASCII,
)


def read_amount(typed: str, balance: Chips, limit: Chips, language: str = SOURCE_LANGUAGE) -> Chips:
    """Whole chips. Shares are of `balance` and round down, perhaps to 0; `max` also stops at `limit`.

    What is clear in any language means the same in all. The player's own settles only the rest.
    """
    if len(typed) > LONGEST:
        raise NotAnAmount(typed)
    # Right-to-left keyboards and copied text bring invisible marks with them.
    seen = (char for char in typed if unicodedata.category(char) != "Cf" and char not in "\ufe0e\ufe0f")
    # Any script's digits and any kind of space will do.
    text = " ".join("".join(str(unicodedata.decimal(char, char)) for char in seen).lower().split())
    if (found := _AMOUNT.fullmatch(text)) and not _could_be_thousands(found):
        return _value(found, _SCALES, balance)
    locale = LOCALES[language]
    shares = {"all": balance, "all in": balance, "half": balance // 2, "max": min(balance, limit)}
    shares |= {_folded(word): shares[meaning] for word, meaning in locale.words.items()}
    if (word := _folded(text)) in shares:
        return whole(shares[word])
    units = _SCALES | {_folded(unit): size for unit, size in locale.units.items()}
    if language != SOURCE_LANGUAGE and (found := re.fullmatch(_local_form(locale, units), word)):
        return _value(found, units, balance)
    raise NotAnAmount(typed)


def whole(amount: Chips) -> Chips:
    return amount - amount % CHIP


def _value(found: re.Match[str], scales: Mapping[str, int], balance: Chips) -> Chips:
    fraction = found["fraction"] or ""
    number, per = int(re.sub(r"\D", "", found["whole"]) + fraction), int(10 ** len(fraction))
    if found["sign"] in ("-", "−") or not number:
        raise NotPositive
    if "%" in found[0]:
        return whole(balance * number // (100 * per))
    chips, part = divmod(number * scales[found["unit"]], per)
    if part:
        raise NotWhole(chips * CHIP)
    return chips * CHIP


def _could_be_thousands(found: re.Match[str]) -> bool:
    """`1.000` is one chip to some people and a thousand to others, so it is not guessed at."""
    fraction = found["fraction"] or ""
    if found["mark"] == ",":
        return len(fraction) >= 3 or not (found["unit"] or int(fraction))
    return len(fraction) == 3 and not found["unit"]


def _local_form(locale: Locale, units: Mapping[str, int]) -> str:
    """A number with the language's own signs. Three decimals could still be thousands, so two is the most."""
    thousands, decimal = re.escape(_folded(locale.thousands)), re.escape(locale.decimal)
    digits = rf"(?P<whole>[1-9][0-9]{{0,2}}(?:{thousands}[0-9]{{3}})+|[0-9]+)"
    # A point will do too, unless it has just marked thousands.
    fraction = rf"(?:(?:{decimal}|(?<!\.[0-9]{{3}})\.)(?P<fraction>[0-9]{{1,2}}))?"
    unit = "|".join(map(re.escape, ("%", *units)))
    chips = "|".join(re.escape(word) for word, size in units.items() if size == 1)
    percent_first = "(?:% ?(?=[0-9,]+$))?" * locale.percent.startswith("%")
    # Spanish, French and Portuguese put "de" between a million and what it counts.
    return rf"(?P<sign>[-−+]?) ?{percent_first}{digits}{fraction} ?(?P<unit>{unit}) ?(?:de )?(?:{chips})"


def _folded(text: str) -> str:
    """Without the accents that people leave off, and with full-width signs as plain ones."""
    # Not NFKD throughout, which would read 5² as 52.
    plain = (
        unicodedata.normalize("NFKC", char)
        if unicodedata.east_asian_width(char) == "F" or char.isspace()
        else char
        for char in unicodedata.normalize("NFD", text)
    )
    return "".join(char for char in plain if not unicodedata.combining(char)).replace("ı", "i")
