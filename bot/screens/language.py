"""Words and numbers in the reader's language. Every screen takes a `Language` first.

Babel extracts the literal texts of `say`, `plural`, `say_as` and `later`, with `make messages`. Give them
whole sentences with named blanks, since other languages order their words differently.
"""

from collections.abc import Callable, Sequence
from datetime import date
from functools import cache, cached_property, lru_cache, reduce
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path

from babel.dates import format_date, format_skeleton
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from bot.engine.chips import CHIP, Chips
from bot.model.languages import LOCALES, SOURCE_LANGUAGE, spoken
from bot.model.numbers import number_format

CATALOGUES = Path(__file__).parents[1] / "locales"


def later(text: str) -> str:
    """Mark a text in a table for translation. `say` translates it when it is used."""
    return text


class Language:
    """`symbol` is a server's sign for its chips, if it has one."""

    def __init__(self, code: str, catalogue: NullTranslations, symbol: str = "") -> None:
        self.code, self.symbol, self.locale = code, symbol, LOCALES[spoken(code) or SOURCE_LANGUAGE]
        self._catalogue = catalogue

    @cached_property
    def _signs(self) -> dict[int, str]:
        numbers = number_format(self.code)
        return str.maketrans({",": numbers.thousands, ".": numbers.decimal, "-": "−"})

    def __reduce__(self) -> tuple[Callable[[str, str], "Language"], tuple[str, str]]:
        """A worker reads the catalogue for itself."""
        return language, (self.code, self.symbol)

    def say(self, text: str, /, **blanks: object) -> str:
        return self._catalogue.gettext(text).format_map(blanks)

    def say_as(self, context: str, text: str, /, **blanks: object) -> str:
        """For a short text that could mean several things."""
        return self._catalogue.pgettext(context, text).format_map(blanks)

    def plural(self, one: str, many: str, count: int, /, **blanks: object) -> str:
        """The blank `{count}` is filled in, unless it is given."""
        return self._catalogue.ngettext(one, many, count).format_map({"count": self.number(count), **blanks})

    def number(self, number: float, decimals: int = 0) -> str:
        return (f"{number:z,.{decimals}f}" if decimals else f"{round(number):,}").translate(self._signs)

    def percent(self, share: float, decimals: int = 1) -> str:
        number = self.number(100 * share, decimals)
        return "−" * number.startswith("−") + number_format(self.code).percent.format(
            number.removeprefix("−")
        )

    def amount(self, amount: Chips) -> str:
        """`1,050`, `7.50`, `−25`."""
        whole, hundredths = divmod(abs(amount), CHIP)
        digits = f"{'-' * (amount < 0)}{whole:,}" + (f".{hundredths:02}" if hundredths else "")
        return digits.translate(self._signs)

    def signed(self, amount: Chips) -> str:
        return "+" * (amount > 0) + self.amount(amount)

    def chips(self, amount: Chips) -> str:
        """`1 chip`, `7.50 chips`, `50 🪙`."""
        if self.symbol:
            return f"{self.amount(amount)}\u00a0{self.symbol}"
        whole, hundredths = divmod(abs(amount), CHIP)
        # gettext counts only whole numbers, and most languages word a fraction as they do two.
        if hundredths:
            whole = 1 if self.locale.singular_below_two and whole < 2 else 2
        return self.plural("{count} chip", "{count} chips", whole, count=self.amount(amount))

    def month(self, when: date) -> str:
        """`March 2027`."""
        return format_skeleton("yMMMM", when, locale=self.code.replace("-", "_"))

    def date(self, when: date, pattern: str) -> str:
        """`pattern` is one of Babel's. A Discord timestamp would give the reader's date instead."""
        return format_date(when, pattern, self.code.replace("-", "_"))

    def listed(self, items: Sequence[str]) -> str:
        """`Ann, Bob and Cleo`."""
        *others, last = items
        if not others:
            return last
        start = reduce(
            lambda first, second: self.say("{first}, {second}", first=first, second=second), others
        )
        return self.say("{first} and {last}", first=start, last=last)


def read_catalogue(code: str) -> NullTranslations:
    if code == SOURCE_LANGUAGE:
        return NullTranslations()
    return GNUTranslations(
        BytesIO(_compiled(CATALOGUES / code.replace("-", "_") / "LC_MESSAGES/messages.po"))
    )


@cache
def _compiled(source: Path) -> bytes:
    """Compiled at run time, so that no kind of install needs a build step. A draft gives way to English."""
    compiled = BytesIO()
    with source.open("rb") as file:
        write_mo(compiled, read_po(file), use_fuzzy=False)
    return compiled.getvalue()


_catalogue = cache(read_catalogue)


def language(code: str, symbol: str = "") -> Language:
    """A catalogue is read when it is first used. A code that only another release knows gets English."""
    return _language(code if spoken(code) else SOURCE_LANGUAGE, symbol)


@lru_cache(maxsize=256)
def _language(code: str, symbol: str) -> Language:
    return Language(code, _catalogue(spoken(code) or SOURCE_LANGUAGE), symbol)


ENGLISH = language(SOURCE_LANGUAGE)
