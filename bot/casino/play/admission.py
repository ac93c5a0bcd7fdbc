"""The one guard on every way to start a round."""

from bot.casino.economy.bank import daily_of, refuse_if_barred, wallet_of
from bot.casino.game import open_game, seated_in
from bot.casino.transaction import Transaction
from bot.engine.chips import Chips
from bot.engine.shuffle import is_seed
from bot.model import refusals
from bot.model.amounts import read_amount, whole
from bot.model.request import Request
from bot.model.settings import Settings
from bot.store.wallets import Wallet


def free_wallet(tx: Transaction, request: Request) -> Wallet:
    """The wallet of a player who has no open seat."""
    wallet = wallet_of(tx, request)
    if game := open_game(tx, wallet):
        raise seated_in(tx, request, game)
    return wallet


def admit(
    tx: Transaction, request: Request, wallet: Wallet, settings: Settings, amount: str | Chips
) -> Chips:
    """The bet, as typed or as repeated, if this player may place it here and now."""
    check_restrictions(tx, request)
    if not request.may_play_here(settings):
        raise refusals.WrongChannel(settings.channels)
    here = settings.at(request.places)
    if wallet.balance < here.min_bet:
        if wallet.balance >= settings.min_bet:
            raise refusals.TooFewForChannel(wallet.balance, here.min_bet)
        raise refusals.OutOfChips(wallet.balance, here.min_bet, daily_of(tx, wallet, settings, request.at))
    bet = (
        read_amount(amount, wallet.balance, here.max_bet, request.writer)
        if isinstance(amount, str)
        else amount
    )
    if bet < here.min_bet:
        raise refusals.UnderMinimum(here.min_bet)
    if bet > here.max_bet and wallet.balance >= here.max_bet:
        raise refusals.OverMaximum(here.max_bet)
    if bet > wallet.balance:
        raise refusals.Unaffordable(wallet.balance, whole(wallet.balance))
    return bet


def check_restrictions(tx: Transaction, request: Request) -> None:
    restriction = tx.restriction(request)
    if request.at < restriction.break_until:
        raise refusals.OnBreak(restriction.break_until)
    refuse_if_barred(request, restriction)


def seed_for(request: Request, typed: str | None) -> str:
    if typed is None:
        return str(request.interaction)
    if not is_seed(typed):
        raise refusals.BadSeed
    return typed
