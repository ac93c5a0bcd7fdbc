"""The stacks that a tournament's rounds are played from, as players may see them. Noted bets stay secret."""

from typing import NamedTuple

from bot.casino.game import Game
from bot.casino.transaction import Transaction
from bot.engine.chips import CHIP, Chips
from bot.model import refusals
from bot.model.amounts import read_amount, whole
from bot.model.request import Request
from bot.store import duels, ledger, timers, tournaments, wallets
from bot.store.duels import DuelScore
from bot.store.ledger import Kind
from bot.store.timers import Work
from bot.store.tournaments import Entrant, Stage, Tournament
from bot.store.wallets import Wallet

STACK = 1000 * CHIP
LEAST_BET, MOST_BET = 50 * CHIP, 500 * CHIP
RESULT_SECONDS = 4


class Heat(NamedTuple):
    """One entrant's part."""

    tournament: int
    running: bool
    chips: Chips
    played: int
    hands_left: int
    rank: int | None
    entrants: int
    seats: int
    ends_at: float


class Finalist(NamedTuple):
    user: int | None
    name: str | None
    chips: Chips
    has_bet: bool
    forfeited: bool

    @property
    def out(self) -> bool:
        return self.forfeited or self.chips < CHIP


class Duel(NamedTuple):
    id: int
    stage: Stage
    stake: Chips
    tie: bool = False
    names: tuple[str | None, ...] = ()
    """The winner's first. From here on, the fields are for its result."""
    record: DuelScore = DuelScore()
    """Of the first name against the second."""
    rounds: tuple[int, ...] = ()


class Final(NamedTuple):
    number: int
    rounds: int
    finalists: tuple[Finalist, ...]
    """In this round's seat order, with their stacks as it began."""
    duel: Duel | None = None


def bet_limits(chips: Chips) -> tuple[Chips, Chips]:
    return min(LEAST_BET, whole(chips)), min(MOST_BET, whole(chips))


def read_bet(request: Request, typed: str, chips: Chips) -> Chips:
    least, most = bet_limits(chips)
    if not least <= (stake := read_amount(typed, chips, most, request.writer)) <= most:
        raise refusals.OutsideBetLimits(least, most)
    return stake


def stack_for(tx: Transaction, entrant: Entrant, owner: Wallet) -> Wallet:
    """The stack, with its owner's name and choice of cards, which screens take from it."""
    stack = wallets.by_id(tx.db, entrant.stack)
    if (stack.name, stack.in_words) == (owner.name, owner.in_words):
        return stack
    return wallets.save(tx.db, stack._replace(name=owner.name, in_words=owner.in_words))


def set_stack(tx: Transaction, stack: int, chips: Chips) -> None:
    wallet = wallets.by_id(tx.db, stack)
    ledger.move(tx.db, wallet, chips - wallet.balance, Kind.STACK, tx.now)


def hands_left(tournament: Tournament, entrant: Entrant) -> int:
    return tournament.terms.hands - entrant.hands if entrant.chips >= CHIP else 0


def seat_order(tx: Transaction, tournament: Tournament) -> list[Entrant]:
    """The best in the heats sits first, and the first seat moves on with each round."""
    finalists = tournaments.finalists(tx.db, tournament.id)
    first = (tournament.number - 1) % len(finalists)
    return finalists[first:] + finalists[:first]


def final_is_decided(tx: Transaction, tournament: Tournament) -> bool:
    """Once a round has been settled: whether it was the last, or has left nobody a rival."""
    finalists = tournaments.finalists(tx.db, tournament.id)
    left = sum(not each.forfeited and wallets.by_id(tx.db, each.stack).balance >= CHIP for each in finalists)
    return left < 2 or tournament.number >= tournament.terms.final_hands


def after_final_round(tx: Transaction, number: int) -> None:
    """A result gets time to be read. The champion is crowned at once, in a message below it."""
    tournament = tournaments.by_id(tx.db, number)
    at_once = tournament.duel or final_is_decided(tx, tournament)
    timers.put(tx.db, Work.FINAL, number, tx.now + (0 if at_once else RESULT_SECONDS))


def around(tx: Transaction, game: Game) -> Heat | Final:
    """The tournament that a round is part of."""
    tournament = tournaments.by_id(tx.db, game.row.scope.tournament)
    if not game.kind.shared:
        return heat(tx, tournament, tournaments.entrant_with(tx.db, tournament.id, game.players[0].wallet.id))
    finalists = tuple(
        Finalist(each.user, each.name, each.final[-1], each.next_bet is not None, each.forfeited)
        for each in seat_order(tx, tournament)
    )
    duel = _duel(tx, tournament) if tournament.duel else None
    return Final(tournament.number, tournament.terms.final_hands, finalists, duel)


def _duel(tx: Transaction, duel: Tournament) -> Duel:
    shown = Duel(duel.id, duel.stage, duel.terms.buy_in)
    if duel.stage is not Stage.OVER:
        return shown
    first, second = sorted(tournaments.entrants(tx.db, duel.id), key=lambda each: each.wallet != duel.winner)
    return shown._replace(
        tie=duel.winner is None,
        names=(first.name, second.name),
        record=duels.score(tx.db, first.wallet, second.wallet),
        rounds=duels.finished_rounds(tx.db, first.stack),
    )


def heat(tx: Transaction, tournament: Tournament, entrant: Entrant) -> Heat:
    ranked = entrant.hands and not entrant.forfeited
    return Heat(
        tournament=tournament.id,
        running=tournament.stage is Stage.HEATS and not entrant.forfeited,
        chips=entrant.chips,
        played=entrant.hands,
        hands_left=hands_left(tournament, entrant),
        rank=tournaments.rank(tx.db, tournament.id, entrant) if ranked else None,
        entrants=tournaments.count(tx.db, tournament.id),
        seats=tournament.rules.max_seats,
        ends_at=stage_ends_at(tx, tournament),
    )


def stage_ends_at(tx: Transaction, tournament: Tournament) -> float:
    """While the heats wait for their board, when they would end if it were shown now."""
    ends = (timers.when(tx.db, work, tournament.id) for work in (Work.STAGE, Work.HEATS_DONE))
    deadline = min(filter(None, ends), default=0)
    if tournament.stage is Stage.HEATS:
        return min(deadline, tx.now + (tournament.time_left or tournament.terms.minutes * 60))
    return deadline
