"""Amounts as they are typed or filed, and what each means."""

from decimal import Decimal

from bot.model import refusals as no
from tests.simulation.model.verdicts import Forbidden

CHIP = 100
MOST_HELD = 10**12 * CHIP
BAD = {"0": no.NotPositive, "-5": no.NotPositive, "2.5": no.NotWhole, "lots": no.NotAnAmount}
_SHORT = {"1.5k": 1500, "2M": 2_000_000, "1,000": 1000}


def meant(typed, balance, limit):
    if isinstance(typed, int):
        return typed
    if typed in BAD:
        raise Forbidden(BAD[typed])
    shares = {"all": balance, "half": balance // 2, "25%": balance // 4, "max": min(balance, limit)}
    return CHIP * (shares[typed] // CHIP if typed in shares else _SHORT.get(typed) or int(typed))


def hundredths(text):
    return int(Decimal(text) * CHIP)


def to_csv(balances):
    return "\n".join(
        ["user,chips", *(f"{user},{Decimal(held) / CHIP:f}" for user, held in balances.items())]
    ).encode()


def from_csv(data):
    rows = (line.split(",") for line in data.decode().splitlines()[1:])
    return {int(user): hundredths(chips) for _, user, chips in rows}
