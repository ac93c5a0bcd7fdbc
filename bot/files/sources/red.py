"""Red 3's bank: `{cog: {"MEMBER": {server: {user: {"balance": 5}}}}}`. A global one has `USER` instead."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from bot.files.accounts import Account, BalanceFields, KnownFile, Notes
from bot.files.sources.other_json import cells
from bot.files.types import Remark


def read(documents: list[Any]) -> KnownFile | None:
    """None for any other JSON. Red's other cogs have this shape too, but no balances."""
    top = _object(documents[0]) if len(documents) == 1 else {}
    for bank in map(_object, [top, *top.values()]):
        if any("balance" in _object(account) for _, _, account in _entries(bank)):
            return KnownFile(partial(_accounts, bank), BalanceFields(("balance",)))
    return None


def _accounts(bank: dict[str, Any], notes: Notes) -> Iterator[Account]:
    if _is_global(bank):
        notes.add(Remark.GLOBAL_BANK)
    for server, user, account in _entries(bank):
        # Red leaves out a key that was never set.
        yield Account(user, server, {"balance": None} | cells(_object(account)))


def _entries(bank: dict[str, Any]) -> Iterator[tuple[str | None, str, object]]:
    servers = {None: bank.get("USER")} if _is_global(bank) else _object(bank.get("MEMBER"))
    for server, members in servers.items():
        for user, account in _object(members).items():
            yield server, user, account


def _is_global(bank: dict[str, Any]) -> bool:
    return _object(bank.get("GLOBAL")).get("is_global") in (True, "true", "1")


def _object(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}
