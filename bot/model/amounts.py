"""Amounts as people type them."""

import re
import unicodedata

from bot.engine.chips import CHIP, Chips
from bot.model.refusals import NotPositive, NotWhole, Unreadable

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


def read_amount(typed: str, balance: Chips, limit: Chips) -> Chips:
    """Whole chips. Shares are of `balance` and round down, perhaps to 0; `max` also stops at `limit`."""
    if len(typed) > LONGEST:
        raise Unreadable(typed)
    # Right-to-left keyboards and copied text bring invisible marks with them.
    seen = (char for char in typed if unicodedata.category(char) != "Cf" and char not in "\ufe0e\ufe0f")
    # Any script's digits and any kind of space will do.
    text = " ".join("".join(str(unicodedata.decimal(char, char)) for char in seen).lower().split())
    shares = {"all": balance, "all in": balance, "half": balance // 2, "max": min(balance, limit)}
    if text in shares:
        return whole(shares[text])
    found = _AMOUNT.fullmatch(text)
    if not found or _could_be_thousands(found):
        raise Unreadable(typed)
    fraction = found["fraction"] or ""
    number, per = int(re.sub(r"\D", "", found["whole"]) + fraction), int(10 ** len(fraction))
    if found["sign"] in ("-", "−") or not number:
        raise NotPositive
    if found["unit"] == "%":
        return whole(balance * number // (100 * per))
    chips, part = divmod(number * _SCALES[found["unit"]], per)
    if part:
        raise NotWhole(chips * CHIP)
    return chips * CHIP


def whole(amount: Chips) -> Chips:
    return amount - amount % CHIP


def _could_be_thousands(found: re.Match[str]) -> bool:
    """`1.000` is one chip to some people and a thousand to others, so it is not guessed at."""
    fraction = found["fraction"] or ""
    if found["mark"] == ",":
        return len(fraction) >= 3 or not (found["unit"] or int(fraction))
    return len(fraction) == 3 and not found["unit"]
