"""The names under which spreadsheets and other bots keep users, servers and balances."""

import re

# Each tuple runs from the surest names to the least sure.
USER = (
    {"userid", "discordid", "discorduserid", "memberid", "playerid", "uid", "snowflake"},
    {"user", "member", "player", "mention", "discord", "discorduser", "account", "accountid"},
    {"id"},
)
SERVER = ({"serverid", "guildid"}, {"server", "guild"})
TOTAL = ({"total", "totalbalance", "totalchips", "networth"},)
CASH = (
    {"chips", "chip"},
    {"balance", "balances", "bal", "cash", "cashbalance", "wallet", "walletbalance"},
    {"amount", "money", "coins", "credits", "currency", "funds", "gold", "tokens", "saldo", "solde"},
    {"points"},
)
BANK = ({"bank", "bankbalance"},)
NADEKO_CASH = "currencyamount"

AMOUNTS = frozenset().union(*TOTAL, *CASH, *BANK)
USERS = frozenset().union(*USER)
SERVERS = frozenset().union(*SERVER)
IDS = USERS | SERVERS


def plain(name: str) -> str:
    """Without case, punctuation or a unit in brackets."""
    return re.sub(r"\([^()]*\)|[\W_]", "", name.casefold())
