"""Money. Bets are whole chips and amounts are hundredths, so no payout needs rounding."""

from typing import TypeAlias

Chips: TypeAlias = int
"""An amount in hundredths of a chip."""

CHIP: Chips = 100
MAX_BET: Chips = 10**9 * CHIP
MAX_BALANCE: Chips = 10**12 * CHIP
"""Grants, gifts and imports stop here. Winnings are always paid."""


def decimal(amount: Chips) -> str:
    """An amount for files: `1250`, `-7.5`."""
    whole, hundredths = divmod(abs(amount), CHIP)
    fraction = f".{hundredths:02}".rstrip("0") if hundredths else ""
    return f"{'-' * (amount < 0)}{whole}{fraction}"
