"""How a tournament ends: with its prizes paid, or called off with its buy-ins returned."""

from collections.abc import Container

from bot.casino import mod_log
from bot.casino.contests import crowning, duel_stakes, scores, series
from bot.casino.contests.entry import return_buy_in
from bot.casino.game import load, open_game
from bot.casino.play import clocks
from bot.casino.transaction import Subject, Transaction
from bot.engine.chips import Chips
from bot.model.amounts import whole
from bot.store import ledger, timers, tournaments, wallets
from bot.store.ledger import Kind
from bot.store.log_posts import Event
from bot.store.timers import Work
from bot.store.tournaments import Entrant, Stage, Tournament

LESSER_SHARES = (30, 20)
"""In percent, for the second and the third. The winner takes the rest."""
FEWEST_TO_SHARE, FEWEST_TO_PLAY = 5, 2
ROLL_CALL_SECONDS = 30


def shares(pool: Chips, played: int, ranked: int) -> list[Chips]:
    """The prizes, from the first. Whole chips go to the others, and what is left over to the winner."""
    lesser = [whole(pool * percent // 100) for percent in LESSER_SHARES[: ranked - 1]]
    return [pool] if played < FEWEST_TO_SHARE else [pool - sum(lesser), *lesser]


def finish(tx: Transaction, tournament: Tournament) -> None:
    """The play is over. The prizes wait a moment, for Discord to say whether their winners are still here."""
    if tournament.duel:
        _end(tx, duel_stakes.settle(tx, tournament), Stage.OVER)
        return
    tournaments.save(tx.db, tournament._replace(called=None))
    timers.put(tx.db, Work.FINAL, tournament.id, None)
    timers.put(tx.db, Work.PRIZES, tournament.id, tx.now + ROLL_CALL_SECONDS)
    tx.show(Subject.ROLL_CALL, tournament.id)


def awaits_roll_call(tx: Transaction, number: int) -> bool:
    return timers.when(tx.db, Work.PRIZES, number) is not None


def winners(tx: Transaction, number: int) -> tuple[Tournament, list[int]] | None:
    """Those who are about to be paid; None if nobody is."""
    if not awaits_roll_call(tx, number):
        return None
    tournament = tournaments.by_id(tx.db, number)
    return tournament, [each.user for each in _ranked(tx, tournament)[: 1 + len(LESSER_SHARES)] if each.user]


def strike_off(tx: Transaction, number: int, leavers: Container[int | None]) -> None:
    """They have left the server, so their places go to the next."""
    if awaits_roll_call(tx, number):
        for each in tournaments.leaders(tx.db, number):
            if each.user in leavers:
                tournaments.save_entrant(tx.db, each._replace(forfeited=True))


def _ranked(tx: Transaction, tournament: Tournament) -> list[Entrant]:
    others = [each for each in tournaments.leaders(tx.db, tournament.id) if each.hands and not each.final]
    return scores.final_order(tournaments.finalists(tx.db, tournament.id)) + others


def pay(tx: Transaction, number: int) -> None:
    if not awaits_roll_call(tx, number):
        return
    if not (ranked := _ranked(tx, tournament := tournaments.by_id(tx.db, number))):
        call_off(tx, tournament)
        return
    pool = ledger.move(
        tx.db, wallets.by_id(tx.db, tournament.pool), tournament.terms.prize, Kind.HOUSE_PRIZE, tx.now
    )
    prizes = shares(pool.balance, how_many_played(tx, tournament), len(ranked))
    for index, each in enumerate(ranked):
        prize = prizes[index] if index < len(prizes) else 0
        tournaments.save_entrant(tx.db, each._replace(place=index + 1, prize=prize))
        if prize:
            ledger.transfer(tx.db, pool.id, each.wallet, prize, Kind.PRIZE, tx.now)
    _end(tx, tournament, Stage.OVER)
    crowning.pass_on(tx, tournament.server)


def call_off(tx: Transaction, tournament: Tournament) -> None:
    if tournament.round and not (game := load(tx, tournament.round)).row.ended:
        clocks.end(tx, game)
    if tournament.duel:
        duel_stakes.give_back(tx, tournament)
    else:
        for entrant in tournaments.entrants(tx.db, tournament.id):
            if hand := open_game(tx, wallets.by_id(tx.db, entrant.stack)):
                clocks.end(tx, hand)
            return_buy_in(tx, tournament, entrant)
    _end(tx, tournament, Stage.CALLED_OFF)


def give_up(tx: Transaction, tournament: Tournament) -> None:
    """Discord would not show it to its players, so no result would be a fair one."""
    call_off(tx, tournament._replace(memo=None))
    if not tournament.duel:
        mod_log.notify(tx, tournament.server, Event.GIVEN_UP, {"channel": tournament.channel})


def _end(tx: Transaction, tournament: Tournament, stage: Stage) -> None:
    tournaments.save(tx.db, tournament._replace(stage=stage, called=None, ended_at=int(tx.now)))
    for work in (Work.REMINDER, Work.STAGE, Work.HEATS, Work.HEATS_DONE, Work.FINAL, Work.PRIZES):
        timers.put(tx.db, work, tournament.id, None)
    tx.show(Subject.BOARD, tournament.id)
    series.note_end(tx, tournament)


def how_many_played(tx: Transaction, tournament: Tournament) -> int:
    return sum(each.hands > 0 for each in tournaments.entrants(tx.db, tournament.id))
