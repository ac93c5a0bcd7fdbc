"""The final: one public table, where bets are noted in secret and taken at the deal."""

from dataclasses import replace

from bot.casino.contests.entry import entrant_of
from bot.casino.contests.heats import read_bet, stack_for
from bot.casino.game import Game, load
from bot.casino.kinds import FINAL
from bot.casino.play import clocks, dealer, stacks
from bot.casino.play.admission import seed_for
from bot.casino.transaction import Transaction
from bot.engine.chips import CHIP, Chips
from bot.engine.shuffle import SECRET_BYTES
from bot.model import refusals
from bot.model.request import Posting, Request
from bot.store import tournaments, wallets
from bot.store.rounds import State
from bot.store.tournaments import Entrant, Tournament


def still_playing(finalists: list[Entrant]) -> list[Entrant]:
    return [each for each in finalists if not each.forfeited and each.final[-1] >= CHIP]


def open_round(tx: Transaction, tournament: Tournament) -> None:
    settings = replace(tx.settings(tournament.server), rules=tournament.rules)
    game = dealer.open_round(
        tx, FINAL, tournament.scope, settings, tx.house.entropy(SECRET_BYTES), tournament.language
    )
    clocks.post(tx, game, Posting(tournament.channel, None, "", 0))
    tournaments.save(tx.db, tournament._replace(number=tournament.number + 1, round=game.id))
    tx.to_repaint.add(game.id)


def bet(
    tx: Transaction, request: Request, round_id: int, amount: str | Chips, seed: str | None = None
) -> Chips:
    """Note a bet, which can be changed until the last one is in. A button's amount stops at the stack."""
    game, tournament = load(tx, round_id, request.server), tournaments.open_in(tx.db, request.server)
    if tournament is None or tournament.round != round_id or game.row.state is not State.LOBBY:
        raise refusals.BetsClosed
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
    tx.to_repaint.add(round_id)
    if all(each.next_bet for each in still_playing(tournaments.finalists(tx.db, tournament.id))):
        deal(tx, tournament, game)
    return stake


def deal(tx: Transaction, tournament: Tournament, game: Game) -> None:
    """Whoever has not bet makes the smallest bet."""
    tx.to_repaint.add(game.id)
    if not (playing := still_playing(stacks.seat_order(tx, tournament))):
        dealer.close_lobby(tx, game)
        return
    for each in playing:
        stack = stack_for(tx, each, wallets.by_id(tx.db, each.wallet))
        stake = each.next_bet or stacks.bet_limits(stack.balance)[0]
        game = dealer.seat_player(tx, game, stack, stake, each.next_seed or str(each.id))
    clocks.restart(tx, dealer.deal(tx, game))


def close_round(tx: Transaction, tournament: Tournament) -> None:
    """See the present round to its end, and note the stacks that it leaves."""
    assert tournament.round is not None
    game = load(tx, tournament.round)
    if not game.row.ended:
        clocks.end(tx, game)
    if game.current is not None:
        for each in tournaments.finalists(tx.db, tournament.id):
            stacks = (*each.final, wallets.by_id(tx.db, each.stack).balance)
            tournaments.save_entrant(tx.db, each._replace(final=stacks, next_bet=None, next_seed=None))
