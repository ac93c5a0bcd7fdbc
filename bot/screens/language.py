"""Words and numbers in the reader's language. Every screen takes a `Language` first.

Babel extracts the literal texts of `say`, `plural`, `say_as` and `later`, with `make messages`. Give them
whole sentences with named blanks, since other languages order their words differently.
"""

from collections.abc import Sequence
from functools import reduce
from gettext import NullTranslations

from bot.engine.chips import CHIP, Chips


def later(text: str) -> str:
    """Mark a text in a table for translation. `say` translates it when it is used."""
    return text


class Language:
    def __init__(self, catalogue: NullTranslations) -> None:
        self._catalogue = catalogue

    def say(self, text: str, /, **blanks: object) -> str:
        return self._catalogue.gettext(text).format_map(blanks)

    def say_as(self, context: str, text: str, /, **blanks: object) -> str:
        """For a short text that could mean several things."""
        return self._catalogue.pgettext(context, text).format_map(blanks)

    def plural(self, one: str, many: str, count: int, /, **blanks: object) -> str:
        """The blank `{count}` is filled in, unless it is given."""
        return self._catalogue.ngettext(one, many, count).format_map({"count": self.number(count), **blanks})

    def number(self, number: float, decimals: int = 0) -> str:
        return (f"{number:,.{decimals}f}" if decimals else f"{round(number):,}").replace("-", "−")

    def percent(self, share: float, decimals: int = 1) -> str:
        return f"{self.number(100 * share, decimals)}%"

    def amount(self, amount: Chips) -> str:
        """`1,050`, `7.50`, `−25`."""
        whole, hundredths = divmod(abs(amount), CHIP)
        return f"{'−' * (amount < 0)}{whole:,}" + (f".{hundredths:02}" if hundredths else "")

    def signed(self, amount: Chips) -> str:
        return "+" * (amount > 0) + self.amount(amount)

    def chips(self, amount: Chips) -> str:
        """`1 chip`, `7.50 chips`."""
        whole, hundredths = divmod(abs(amount), CHIP)
        # gettext counts only whole numbers, and most languages word a fraction as they do two.
        return self.plural(
            "{count} chip", "{count} chips", 2 if hundredths else whole, count=self.amount(amount)
        )

    def listed(self, items: Sequence[str]) -> str:
        """`Ann, Bob and Cleo`."""
        *others, last = items
        if not others:
            return last
        start = reduce(
            lambda first, second: self.say("{first}, {second}", first=first, second=second), others
        )
        return self.say("{first} and {last}", first=start, last=last)


ENGLISH = Language(NullTranslations())
