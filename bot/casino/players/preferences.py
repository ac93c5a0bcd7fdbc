"""How a player likes the game shown, and the bets that they are likely to want."""

from contextlib import suppress
from typing import NamedTuple

from bot.casino.economy.bank import wallet_of
from bot.casino.transaction import Transaction
from bot.engine.chips import Chips
from bot.model.amounts import Writer, read_amount, whole
from bot.model.refusals import Refusal
from bot.model.request import Request
from bot.model.settings import Places, Settings
from bot.store import rounds, wallets
from bot.store.wallets import Scope

_SHARES = (10, 25, 50, 100)


class Preferences(NamedTuple):
    tips: bool | None
    """None until they choose, which gives them tips under private hands alone."""
    in_words: bool
    private: bool
    language: str | None
    """None follows their Discord."""
    always_private: bool
    """Whether the server leaves them no choice."""


class Suggestion(NamedTuple):
    amount: Chips
    percent: int | None
    """Of the balance; None for the last bet."""


class Suggestions(NamedTuple):
    typed: Chips | None
    """What the text so far comes to, if it can be read."""
    others: list[Suggestion]
    balance: Chips


def choose(
    tx: Transaction,
    request: Request,
    tips: bool | None = None,
    in_words: bool | None = None,
    private: bool | None = None,
) -> Preferences:
    """Change those that are given."""
    wallet = wallet_of(tx, request)
    if tips is not None:
        wallet = wallet._replace(coaching=tips, tips_off=not tips)
    if in_words is not None:
        wallet = wallet._replace(in_words=in_words)
    if private is not None:
        wallet = wallet._replace(plays_privately=private)
    wallets.save(tx.db, wallet)
    return Preferences(
        bool(wallet.coaching) if wallet.coaching or wallet.tips_off else None,
        bool(wallet.in_words),
        bool(wallet.plays_privately),
        wallets.chosen_language(tx.db, request.server, request.person.user),
        tx.settings(request.server).private_hands,
    )


def choose_language(tx: Transaction, request: Request, language: str | None) -> Preferences:
    wallets.save_language(tx.db, wallet_of(tx, request).id, language)
    tx.changes_wording = True
    return choose(tx, request)


def language_settings(tx: Transaction, server: int, user: int) -> tuple[str | None, Settings]:
    """What decides how a person is answered: the language that they chose, and their server's settings."""
    return wallets.chosen_language(tx.db, server, user), tx.settings(server)


def suggest_bets(
    tx: Transaction, server: int, user: int, typed: str, writer: Writer, places: Places = ()
) -> Suggestions:
    settings, wallet = tx.settings(server).at(places), wallets.find(tx.db, Scope(server), user)
    balance = wallet.balance if wallet else settings.starting_chips
    last = wallet and rounds.last_seat_of(tx.db, wallet.id)
    offers = [Suggestion(last[1], None)] if last else []
    offers += [Suggestion(whole(balance * percent // 100), percent) for percent in _SHARES]

    allowed: dict[Chips, Suggestion] = {}
    for offer in offers:
        if settings.min_bet <= offer.amount <= min(settings.max_bet, balance):
            allowed.setdefault(offer.amount, offer)
    meant = None
    with suppress(Refusal):
        meant = read_amount(typed, balance, settings.max_bet, writer)
    return Suggestions(meant, [offer for offer in allowed.values() if offer.amount != meant], balance)
