"""The heats: each entrant plays solo rounds from a stack, in private."""

from dataclasses import replace

from bot.casino.contests import calls
from bot.casino.contests.entry import entrant_of, release, running
from bot.casino.economy.bank import wallet_of
from bot.casino.game import load, open_game
from bot.casino.kinds import HEAT
from bot.casino.play import clocks, dealer, sealing, solo, stacks
from bot.casino.play.admission import seed_for
from bot.casino.play.stacks import LEAST_BET, Heat, read_bet, set_stack, stack_for
from bot.casino.play.views import Effect, View, view_of
from bot.casino.transaction import Subject, Transaction
from bot.model import refusals
from bot.model.request import Request
from bot.store import pending, rounds, timers, tournaments, wallets
from bot.store.timers import Work
from bot.store.tournaments import Entrant, Stage, Tournament

NOTE_SECONDS = 5
SHORT_MINUTES, LATECOMER_SECONDS = 30, 60


def resume(tx: Transaction, request: Request, number: int) -> View | Heat:
    """An entrant's open hand, or their last if it timed out, or else how they stand."""
    tournament, entrant = _playing(tx, request, number)
    if tournament.stage is Stage.ENTRY:  # the reminder offers Play
        raise refusals.HeatsNotBegun(stacks.stage_ends_at(tx, tournament))
    if (game := open_game(tx, wallets.by_id(tx.db, entrant.stack))) and not game.kind.shared:
        solo.show_again(tx, request, game)
        return view_of(tx, game)
    last = present(tx, request, number)
    return (
        last if isinstance(last, View) and last.seats[0].timed_out else stacks.heat(tx, tournament, entrant)
    )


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
    wallet, secret = sealing.take_secret(tx, request, wallet_of(tx, request), seed)
    stack = stack_for(tx, entrant, wallet)
    stake = read_bet(request, typed, stack.balance)
    settings = replace(tx.settings(request.server), rules=tournament.rules)
    tournaments.save_entrant(tx.db, entrant._replace(hands=played + 1))
    tx.show(Subject.BOARD, number)
    game = dealer.open_round(tx, HEAT, tournament.scope, settings, secret, request.language)
    if last := rounds.last_seat_of(tx.db, entrant.stack):
        rounds.link(tx.db, last[0], game.id)
        pending.remove(tx.db, last[0])  # a late edit of its result would cover the new hand
    return view_of(tx, solo.deal(tx, request, game, stack, stake, seed_for(request, seed)), Effect.DEALT)


def start(tx: Transaction, tournament: Tournament) -> None:
    """Their clock waits until the board offers Play."""
    pause(tx, calls.call_to_heats(tx, tournament._replace(stage=Stage.HEATS)))


def run_clock(tx: Transaction, tournament: Tournament) -> None:
    """Go on with the time that they had left."""
    _stop_clock(tx, tournament)
    seconds = tournament.time_left or tournament.terms.minutes * 60
    timers.put(tx.db, Work.STAGE, tournament.id, tx.now + seconds)
    _note(tx, tournament, seconds)


def pause(tx: Transaction, tournament: Tournament) -> None:
    """Not for ever, or the buy-ins would be held for good."""
    _stop_clock(tx, tournament)
    timers.put(tx.db, Work.STAGE, tournament.id, tx.now + clocks.UNSEEN_SECONDS + (tournament.time_left or 0))


def _stop_clock(tx: Transaction, tournament: Tournament) -> None:
    for work in (Work.STAGE, Work.HEATS, Work.HEATS_DONE):
        timers.put(tx.db, work, tournament.id, None)


def is_paused(tx: Transaction, tournament: Tournament) -> bool:
    return timers.when(tx.db, Work.HEATS, tournament.id) is None


def note_time_left(tx: Transaction, number: int) -> None:
    ends_at = timers.when(tx.db, Work.STAGE, number)
    if timers.take(tx.db, Work.HEATS, number, tx.now) and ends_at:
        _note(tx, tournaments.by_id(tx.db, number), max(ends_at - tx.now, 1))


def _note(tx: Transaction, tournament: Tournament, seconds: float) -> None:
    tournaments.save(tx.db, tournament._replace(time_left=seconds))
    timers.put(tx.db, Work.HEATS, tournament.id, tx.now + NOTE_SECONDS)
    if _may_end_early(tx, tournament) and timers.when(tx.db, Work.HEATS_DONE, tournament.id) is None:
        timers.put(tx.db, Work.HEATS_DONE, tournament.id, tx.now + LATECOMER_SECONDS)
    tx.show(Subject.BOARD, tournament.id)  # which now and then checks that the board is still there


def _may_end_early(tx: Transaction, tournament: Tournament) -> bool:
    """Longer heats are meant for people who come at different times, and a lone entrant needs a rival."""
    is_short = tournament.terms.minutes <= SHORT_MINUTES and tournaments.count(tx.db, tournament.id) > 1
    return is_short and not tournaments.any_still_playing(tx.db, tournament)


def close(tx: Transaction, tournament: Tournament) -> None:
    """Play out open hands, and charge for unplayed ones. Whoever played none gets their buy-in back."""
    _stop_clock(tx, tournament)
    for entrant in tournaments.entrants(tx.db, tournament.id):
        if not entrant.hands:
            release(tx, tournament, entrant)
            continue
        if game := open_game(tx, wallets.by_id(tx.db, entrant.stack)):
            clocks.end(tx, game)
        unplayed = tournament.terms.hands - entrant.hands
        chips = max(wallets.by_id(tx.db, entrant.stack).balance - unplayed * LEAST_BET, 0)
        set_stack(tx, entrant.stack, chips)
        tournaments.note_chips(tx.db, entrant.stack, chips)


def _playing(tx: Transaction, request: Request, number: int) -> tuple[Tournament, Entrant]:
    tournament = running(tx, request, number)
    if (entrant := entrant_of(tx, tournament, request.person.user)) is None:
        raise refusals.NotEntered
    if entrant.forfeited:
        raise refusals.Forfeited
    return tournament, entrant
