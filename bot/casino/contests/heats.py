"""The heats: each entrant plays solo rounds from a stack, in private."""

from dataclasses import replace

from bot.casino.contests.entry import entrant_of, running, set_stack
from bot.casino.economy.bank import wallet_of
from bot.casino.game import load, open_game
from bot.casino.kinds import HEAT
from bot.casino.play import clocks, dealer, solo, stacks
from bot.casino.play.admission import seed_for
from bot.casino.play.stacks import LEAST_BET, Heat
from bot.casino.play.views import Effect, View, view_of
from bot.casino.transaction import Transaction
from bot.engine.chips import Chips
from bot.model import refusals
from bot.model.amounts import read_amount
from bot.model.request import Request
from bot.store import pending, rounds, tournaments, wallets
from bot.store.tournaments import Entrant, Stage, Tournament
from bot.store.wallets import Wallet


def resume(tx: Transaction, request: Request, number: int) -> View | Heat:
    """An entrant's open hand, or else how they stand."""
    tournament, entrant = _playing(tx, request, number)
    if (game := open_game(tx, wallets.by_id(tx.db, entrant.stack))) and not game.kind.shared:
        solo.show_again(tx, request, game)
        return view_of(tx, game)
    return stacks.heat(tx, tournament, entrant)


def present(tx: Transaction, request: Request, number: int) -> View | Heat:
    """An entrant's newest hand."""
    tournament, entrant = _playing(tx, request, number)
    last = rounds.last_seat_of(tx.db, entrant.stack)
    if last and not (game := load(tx, last[0])).kind.shared:
        return view_of(tx, game)
    return stacks.heat(tx, tournament, entrant)


def bet(
    tx: Transaction, request: Request, number: int, played: int, typed: str, seed: str | None = None
) -> View | Heat:
    """Deal the hand that follows `played` hands. Any other press only gets to see how things stand."""
    tournament, entrant = _playing(tx, request, number)
    may_bet = tournament.stage is Stage.HEATS and stacks.hands_left(tournament, entrant)
    busy = rounds.open_round_of(tx.db, entrant.stack) is not None
    if busy or played != entrant.hands or not may_bet:
        return present(tx, request, number)

    # The player's own next secret deals, so the commitment that Verify has shown them holds here too.
    wallet, secret = solo.take_secret(tx, wallet_of(tx, request))
    stack = stack_for(tx, entrant, wallet)
    stake = read_bet(request, typed, stack.balance)
    settings = replace(tx.settings(request.server), rules=tournament.rules)
    tournaments.save_entrant(tx.db, entrant._replace(hands=played + 1))
    game = dealer.open_round(tx, HEAT, tournament.scope, settings, secret, request.language)
    if last := rounds.last_seat_of(tx.db, entrant.stack):
        rounds.link(tx.db, last[0], game.id)
        pending.remove(tx.db, last[0])  # a late edit of its result would cover the new hand
    return view_of(tx, solo.deal(tx, request, game, stack, stake, seed_for(request, seed)), Effect.DEALT)


def close(tx: Transaction, tournament: Tournament) -> None:
    """Play out the open hands, and charge for each that was left unplayed."""
    for entrant in tournaments.entrants(tx.db, tournament.id):
        if game := open_game(tx, wallets.by_id(tx.db, entrant.stack)):
            clocks.end(tx, game)
        unplayed = tournament.terms.hands - entrant.hands
        chips = max(wallets.by_id(tx.db, entrant.stack).balance - unplayed * LEAST_BET, 0)
        set_stack(tx, entrant.stack, chips)
        tournaments.note_chips(tx.db, entrant.stack, chips)


def read_bet(request: Request, typed: str, chips: Chips) -> Chips:
    least, most = stacks.bet_limits(chips)
    if not least <= (stake := read_amount(typed, chips, most, request.language)) <= most:
        raise refusals.OutsideBetLimits(least, most)
    return stake


def stack_for(tx: Transaction, entrant: Entrant, owner: Wallet) -> Wallet:
    """The stack, with its owner's name and choice of cards, which screens take from it."""
    stack = wallets.by_id(tx.db, entrant.stack)
    if (stack.name, stack.in_words) == (owner.name, owner.in_words):
        return stack
    return wallets.save(tx.db, stack._replace(name=owner.name, in_words=owner.in_words))


def _playing(tx: Transaction, request: Request, number: int) -> tuple[Tournament, Entrant]:
    tournament = running(tx, request, number)
    if (entrant := entrant_of(tx, tournament, request.person.user)) is None:
        raise refusals.NotEntered
    if entrant.forfeited:
        raise refusals.Forfeited
    return tournament, entrant
