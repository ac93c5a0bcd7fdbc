"""Nadeko's database. Many of its other tables hold amounts too, such as those of past transactions."""

from collections.abc import Sequence

from bot.files.accounts import BalanceFields
from bot.files.choice import called
from bot.files.types import FileField

_CASH, _BANK = "DiscordUser.CurrencyAmount", "BankUsers.Balance"


def balance(fields: Sequence[FileField]) -> BalanceFields | None:
    """None for any other database."""
    if not called(fields, [_CASH]):
        return None
    return BalanceFields(tuple(field.name for field in called(fields, [_CASH, _BANK])))
