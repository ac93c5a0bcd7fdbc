"""Entering a tournament and leaving it."""

from bot.casino.contests import scores
from bot.casino.contests.scores import Board
from bot.casino.economy.bank import wallet_of
from bot.casino.play.admission import check_restrictions
from bot.casino.play.stacks import STACK, set_stack
from bot.casino.receipts import once
from bot.casino.transaction import Subject, Transaction
from bot.engine.chips import Chips
from bot.model import refusals
from bot.model.request import Request
from bot.store import ledger, timers, tournaments, wallets
from bot.store.ledger import Kind
from bot.store.timers import Work
from bot.store.tournaments import Entrant, Stage, Tournament
from bot.store.wallets import Scope


def running(tx: Transaction, request: Request, number: int) -> Tournament:
    tournament = tournaments.open_in(tx.db, request.server)
    if tournament is None or tournament.id != number:
        raise refusals.TournamentOver
    return tournament


def entrant_of(tx: Transaction, tournament: Tournament, user: int) -> Entrant | None:
    wallet = wallets.find(tx.db, Scope(tournament.server), user)
    return wallet and tournaments.entrant(tx.db, tournament.id, wallet.id)


def would_forfeit(tx: Transaction, request: Request) -> bool:
    """Whether dropping out now would cost this person a place."""
    tournament = tournaments.open_in(tx.db, request.server)
    if tournament is None:
        return False
    entrant = entrant_of(tx, tournament, request.person.user)
    return entrant is not None and entrant.hands > 0 and not entrant.forfeited


def enter(tx: Transaction, request: Request, number: int) -> Board:
    """A second press changes nothing."""
    tournament, settings = running(tx, request, number), tx.settings(request.server)

    def pay() -> None:
        check_restrictions(tx, request)
        if entered := entrant_of(tx, tournament, request.person.user):
            if entered.forfeited:
                raise refusals.Forfeited
            return
        if tournament.stage is Stage.FINAL:
            raise refusals.EntryClosed
        if not request.may_play_here(settings):
            raise refusals.WrongChannel(settings.channels)
        request.require_settled_in(settings)
        wallet, buy_in = wallet_of(tx, request), tournament.terms.buy_in
        if wallet.balance < buy_in:
            raise refusals.NoBuyIn(buy_in, wallet.balance)
        ledger.transfer(tx.db, wallet.id, tournament.pool, buy_in, Kind.BUY_IN, tx.now)
        user, scope = request.person.user, tournament.scope
        stack = wallets.find(tx.db, scope, user) or wallets.create(tx.db, scope, user)
        set_stack(tx, stack.id, STACK)
        tournaments.add_entrant(tx.db, number, wallet.id, stack.id, STACK)
        timers.put(tx.db, Work.HEATS_DONE, number, None)
        tx.show(Subject.BOARD, number)

    once(tx, request, pay)
    return scores.board(tx, tournament)


def withdraw(tx: Transaction, request: Request, number: int) -> Chips:
    """Returns the buy-in."""
    tournament = running(tx, request, number)

    def leave() -> Chips:
        if entrant_of(tx, tournament, request.person.user) is None:
            raise refusals.NotEntered
        if tournament.stage is not Stage.ENTRY:
            raise refusals.CannotWithdraw
        drop_out(tx, request.server, request.person.user)
        return tournament.terms.buy_in

    return once(tx, request, leave)


def drop_out(tx: Transaction, server: int, user: int) -> None:
    """Until they have played a hand, the buy-in goes back. Later it is forfeited, with the place."""
    tournament = tournaments.open_in(tx.db, server)
    if tournament is None or (entrant := entrant_of(tx, tournament, user)) is None:
        return
    tx.show(Subject.BOARD, tournament.id)
    if not entrant.hands:
        release(tx, tournament, entrant)
    else:
        tournaments.save_entrant(tx.db, entrant._replace(forfeited=True))


def may_put_out(tx: Transaction, request: Request, user: int) -> bool:
    """Whether this moderator's bar or reset takes a member out. One who has entered may not oust a rival."""
    tournament = tournaments.open_in(tx.db, request.server)
    if tournament is None or (entrant := entrant_of(tx, tournament, user)) is None:
        return False
    own = entrant_of(tx, tournament, request.person.user)
    return own is None or own.forfeited or own == entrant or not entrant.hands


def refundable(tx: Transaction, server: int, user: int) -> Chips:
    """What dropping out now would return."""
    tournament = tournaments.open_in(tx.db, server)
    entrant = tournament and entrant_of(tx, tournament, user)
    return tournament.terms.buy_in if tournament and entrant and not entrant.hands else 0


def release(tx: Transaction, tournament: Tournament, entrant: Entrant) -> None:
    """As if they had never entered."""
    return_buy_in(tx, tournament, entrant)
    set_stack(tx, entrant.stack, 0)
    tournaments.remove_entrant(tx.db, entrant)


def return_buy_in(tx: Transaction, tournament: Tournament, entrant: Entrant) -> None:
    ledger.transfer(tx.db, tournament.pool, entrant.wallet, tournament.terms.buy_in, Kind.BUY_IN_BACK, tx.now)
