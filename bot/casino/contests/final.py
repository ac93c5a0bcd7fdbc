"""The final: one public table, where bets are noted in secret and taken at the deal.

A tournament posts each round anew, after a pause. A duel plays them all in one message, with none.
"""

from dataclasses import replace
from typing import NamedTuple

from bot.casino.contests import calls, endings
from bot.casino.contests.entry import entrant_of
from bot.casino.game import Game, load
from bot.casino.kinds import FINAL
from bot.casino.play import clocks, dealer, stacks
from bot.casino.play.admission import seed_for
from bot.casino.play.stacks import STACK, read_bet, set_stack, stack_for
from bot.casino.play.views import Effect, View, up_to_date, view_of
from bot.casino.transaction import Subject, Transaction
from bot.engine.chips import CHIP, Chips
from bot.engine.shuffle import SECRET_BYTES
from bot.model import refusals
from bot.model.request import Posting, Request
from bot.store import timers, tournaments, wallets
from bot.store.rounds import State
from bot.store.timers import Work
from bot.store.tournaments import Entrant, Stage, Tournament


class Placed(NamedTuple):
    view: View
    to_confirm: Chips | None
    """The bet, if the table's tick would leave its player in doubt about the amount."""


def still_playing(finalists: list[Entrant]) -> list[Entrant]:
    return [each for each in finalists if not each.forfeited and each.final[-1] >= CHIP]


def start(tx: Transaction, tournament: Tournament, finalists: list[Entrant]) -> None:
    tournament = _hand_out_stacks(tx, tournament, finalists)
    if len(finalists) > 1:
        _post_round(tx, calls.call(tx, tournament))
    else:  # the rest have forfeited
        endings.finish(tx, tournament)


def start_duel(tx: Transaction, duel: Tournament, posting: Posting) -> Game:
    duel = _hand_out_stacks(tx, duel, tournaments.entrants(tx.db, duel.id))
    return clocks.post(tx, _open_round(tx, duel), posting)


def _hand_out_stacks(tx: Transaction, tournament: Tournament, finalists: list[Entrant]) -> Tournament:
    for each in finalists:
        set_stack(tx, each.stack, STACK)
        tournaments.save_entrant(tx.db, each._replace(final=(STACK,)))
    return tournament._replace(stage=Stage.FINAL, time_left=None)


def go_on(tx: Transaction, number: int) -> None:
    """Once a round has ended and had its pause: open the next one, or pay the prizes."""
    if not timers.take(tx.db, Work.FINAL, number, tx.now):
        return
    tournament = tournaments.by_id(tx.db, number)
    last = _close_round(tx, tournament)
    if stacks.final_is_decided(tx, tournament):
        endings.finish(tx, tournament._replace(memo=None))
    elif tournament.duel:
        clocks.take_over(tx, _open_round(tx, tournament), last)
    else:
        _post_round(tx, tournament)


def keep_up(tx: Transaction, game: Game) -> None:
    """After a change to a round. A duel goes on in the same transaction, while its message is known."""
    if tournaments.by_id(tx.db, number := game.row.scope.tournament).duel:
        go_on(tx, number)


def cut_short(tx: Transaction, tournament: Tournament) -> None:
    _close_round(tx, tournament)
    endings.finish(tx, tournament)


def expire(tx: Transaction, round_id: int) -> None:
    """As `clocks.expire`, but the bets are taken from their notes when their time is up."""
    game = load(tx, round_id)
    if clocks.ran_out_unseen(tx, round_id):
        endings.give_up(tx, tournaments.by_id(tx.db, game.row.scope.tournament))
    elif game.row.state is not State.LOBBY:
        clocks.expire(tx, round_id)
    elif timers.take(tx.db, Work.TURN, round_id, tx.now):
        _deal(tx, tournaments.by_id(tx.db, game.row.scope.tournament), game)
    keep_up(tx, game)


def _open_round(tx: Transaction, tournament: Tournament) -> Game:
    settings = replace(tx.settings(tournament.server), rules=tournament.rules)
    game = dealer.open_round(
        tx, FINAL, tournament.scope, settings, tx.house.entropy(SECRET_BYTES), tournament.language
    )
    tournaments.save(tx.db, tournament._replace(number=tournament.number + 1, round=game.id))
    return game


def _post_round(tx: Transaction, tournament: Tournament) -> None:
    game = clocks.post(tx, _open_round(tx, tournament), Posting(tournament.channel, None, "", 0))
    tx.show(Subject.BOARD, tournament.id)
    tx.show(Subject.ROUND, game.id)


def bet(
    tx: Transaction, request: Request, round_id: int, amount: str | Chips, seed: str | None = None
) -> Placed:
    """Note a bet, which can be changed until the last one is in. A button's amount stops at the stack."""
    game = load(tx, round_id, request.server)
    if game.kind is not FINAL or game.row.state is not State.LOBBY:
        raise refusals.BetsClosed
    tournament = tournaments.by_id(tx.db, game.row.scope.tournament)
    entrant = entrant_of(tx, tournament, request.person.user)
    if not (entrant and entrant.final and still_playing([entrant])):
        raise refusals.NotInFinal
    chips = entrant.final[-1]
    stake = (
        read_bet(request, amount, chips)
        if isinstance(amount, str)
        else min(amount, stacks.bet_limits(chips)[1])
    )
    tournaments.save_entrant(tx.db, entrant._replace(next_bet=stake, next_seed=seed_for(request, seed)))
    tx.show(Subject.ROUND, round_id)
    if all(each.next_bet for each in still_playing(tournaments.finalists(tx.db, tournament.id))):
        _deal(tx, tournament, game)
        keep_up(tx, game)
        return Placed(up_to_date(tx, view_of(tx, load(tx, round_id), Effect.DEALT)), None)
    is_plain = stake == amount and entrant.next_bet in (None, stake)
    return Placed(view_of(tx, game, Effect.CHANGED), None if is_plain else stake)


def _deal(tx: Transaction, tournament: Tournament, game: Game) -> None:
    """Whoever has not bet makes the smallest bet."""
    tx.show(Subject.ROUND, game.id)
    if len(playing := still_playing(stacks.seat_order(tx, tournament))) < 2:  # the rest have forfeited
        dealer.close_lobby(tx, game)
        timers.put(tx.db, Work.FINAL, tournament.id, tx.now)
        return
    for each in playing:
        stack = stack_for(tx, each, wallets.by_id(tx.db, each.wallet))
        stake = each.next_bet or stacks.bet_limits(stack.balance)[0]
        game = dealer.seat_player(tx, game, stack, stake, each.next_seed or str(each.id))
    clocks.restart(tx, dealer.deal(tx, game))


def _close_round(tx: Transaction, tournament: Tournament) -> Game:
    """See the present round to its end, and note the stacks that it leaves."""
    assert tournament.round is not None
    game = load(tx, tournament.round)
    if not game.row.ended:
        clocks.end(tx, game)
    if game.current is not None:
        for each in tournaments.finalists(tx.db, tournament.id):
            so_far = (*each.final, wallets.by_id(tx.db, each.stack).balance)
            tournaments.save_entrant(tx.db, each._replace(final=so_far, next_bet=None, next_seed=None))
    return game
