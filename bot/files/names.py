"""The well-known names under which spreadsheets and other bots keep users, servers and balances."""

import re
from functools import lru_cache
from typing import NamedTuple

from bot.files.types import MAX_VALUE

# Each tuple runs from the surest names to the least sure.
USER = (
    {"userid", "discordid", "discorduserid", "memberid", "playerid", "uid", "snowflake"},
    {"user", "member", "player", "mention", "discord", "discorduser", "account", "accountid"},
    {"id"},
)
SERVER = ({"serverid", "guildid"}, {"server", "guild"})
POCKET = {"cash", "cashbalance", "wallet", "walletbalance"}
CASH = (
    {"chips", "chip"},
    {"balance", "balances", "bal", "currencyamount", *POCKET},
    {"amount", "money", "coins", "credits", "currency", "funds", "gold", "tokens", "saldo", "solde"},
    {"points"},
)
CHIPS_RANK, BALANCE_RANK = 0, 1
BANK = {"bank", "bankbalance"}
TOTAL = {"total", "totalbalance", "totalchips", "networth"}

AMOUNTS = frozenset().union(*CASH, BANK, TOTAL)
USERS = frozenset().union(*USER)
IDS = USERS.union(*SERVER)

BARE_VALUE, QUICK_DB_TABLE = "value", "json"
_BARE = re.compile(rf"{BARE_VALUE}|{QUICK_DB_TABLE}|economy|column_[0-9]+")
_RANKS = {name: rank for rank, known in enumerate(CASH) for name in known}
_VAGUE = {"amount", "total", "gold", "tokens", "points"}
"""These could be anything, as `items.gold` or `xp.points`, so they count only at the top or in these:"""
_HOMES_OF_MONEY = AMOUNTS | {"economy", "wallets", "accounts", "users", "members", "players", "data"}


def plain(name: str) -> str:
    """Without case, punctuation or a unit in brackets."""
    return re.sub(r"\([^()]*\)|[\W_]", "", name[:MAX_VALUE].casefold())


def of_column(index: int) -> str:
    """The name of a column that has no heading."""
    return f"column_{index + 1}"


class FieldName(NamedTuple):
    """`Eco.Bank_Balance` has the place `("eco",)` and the word `bankbalance`."""

    full: str
    place: tuple[str, ...]
    word: str

    @staticmethod
    @lru_cache(1024)
    def of(full: str) -> "FieldName":
        *place, word = map(plain, re.split(r"\.(?=\w)", full.removeprefix(f"{QUICK_DB_TABLE}.")))
        return FieldName(full, tuple(place), word)

    @property
    def is_money(self) -> bool:
        if self.word in _VAGUE and self.place:
            return self.place[-1] in _HOMES_OF_MONEY
        return self.word in AMOUNTS

    @property
    def is_bank(self) -> bool:
        """As `bank` and `bank.balance` are. `bank.wallet` is cash in a file that is all under that word."""
        inside_bank = self.place[-1:] == ("bank",) and self.word in _RANKS and self.word not in POCKET
        return self.word in BANK or inside_bank

    @property
    def is_cash(self) -> bool:
        return self.is_money and self.word in _RANKS and not self.is_bank

    @property
    def is_bare(self) -> bool:
        """Whether the file gives this number no name of its own, as in `{"USER": 1250}`."""
        return bool(_BARE.fullmatch(self.full))

    @property
    def hints_at_balance(self) -> bool:
        """As `Current Balance` does, though it is not well known."""
        return not self.is_money and bool(re.search("balance|chips", self.word))

    @property
    def rank(self) -> int:
        """Of cash. The lowest is the surest."""
        return _RANKS[self.word]

    def is_bank_beside(self, cash: "FieldName") -> bool:
        return cash.place == (self.place if self.word in BANK else self.place[:-1])
