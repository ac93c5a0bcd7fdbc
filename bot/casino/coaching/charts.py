"""Which chart a player should get."""

from typing import NamedTuple

from bot.casino.transaction import Transaction
from bot.engine.rules import Rules
from bot.model.request import Request
from bot.store import wallets
from bot.store.wallets import Scope


class Wanted(NamedTuple):
    rules: Rules
    in_words: bool


def wanted(tx: Transaction, request: Request) -> Wanted:
    wallet = wallets.find(tx.db, Scope(request.server), request.person.user)
    return Wanted(tx.settings(request.server).rules, bool(wallet and wallet.in_words))
