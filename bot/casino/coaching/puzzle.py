"""The daily puzzle: the same close decisions for a whole server, with one try each and no chips."""

from random import Random
from typing import NamedTuple

from bot.casino.economy.bank import wallet_of
from bot.casino.transaction import Transaction
from bot.coach import close_calls
from bot.coach.close_calls import CloseCall
from bot.coach.grading import Spot
from bot.coach.table import Variant
from bot.engine.rules import Move, Rules
from bot.model import refusals
from bot.model.request import Request
from bot.model.settings import CardStyle
from bot.store import puzzles
from bot.store.puzzles import Puzzle, Try
from bot.store.wallets import Wallet

HANDS = 5
GRACE_SECONDS = 3600
"""For how long after midnight a try that was begun can be finished."""


class Asking(NamedTuple):
    """A hand to decide. It holds nothing that tells the answer, to this hand or an earlier one."""

    day: int
    rules: Rules
    cards: CardStyle
    number: int
    """From 0."""
    spot: Spot
    too_late: bool = False
    """Whether it is shown in place of a puzzle that has closed."""


class Answered(NamedTuple):
    call: CloseCall
    played: Move
    solvers: int
    """How many in the server got it right."""

    @property
    def right(self) -> bool:
        return self.played is self.call.best


class Solved(NamedTuple):
    day: int
    rules: Rules
    cards: CardStyle
    answers: list[Answered]
    streak: int
    finishers: int
    perfect: int
    """How many of the finishers got every hand right."""
    shared: bool
    public: bool
    """Whether this channel allows play."""
    next_at: int | None
    """When the next puzzle opens; None if it has."""

    @property
    def score(self) -> int:
        return sum(answer.right for answer in self.answers)


def rules_to_solve(tx: Transaction, request: Request) -> Rules | None:
    """The rules whose table the coach needs, if today's puzzle is still to be set."""
    is_set = puzzles.find(tx.db, request.server, tx.today(request))
    return None if is_set else tx.settings(request.server).rules


def resume(tx: Transaction, request: Request) -> Asking | Solved:
    """The puzzle, from where the player left it. A try that midnight interrupted comes before today's."""
    today = tx.today(request)
    if (earlier := _open_or_finished(tx, request, today - 1)) and earlier[2].marks is None:
        return _state(tx, request, *earlier)
    wallet = wallet_of(tx, request)
    puzzle = puzzles.find(tx.db, request.server, today) or _set(tx, request)
    made = puzzles.find_try(tx.db, wallet.id, puzzle.day) or _begin(tx, request, wallet, puzzle)
    return _state(tx, request, wallet, puzzle, made)


def look(tx: Transaction, request: Request, day: int) -> Asking | Solved:
    """How the try of a day stands. One that has closed unfinished gives way to today's."""
    if found := _open_or_finished(tx, request, day):
        return _state(tx, request, *found)
    today = resume(tx, request)
    return today._replace(too_late=day < today.day) if isinstance(today, Asking) else today


def answer(tx: Transaction, request: Request, day: int, number: int, move: Move) -> Asking | Solved:
    """Store the answer to hand `number`. An answer to any other hand changes nothing."""
    if found := _open_or_finished(tx, request, day):
        wallet, puzzle, made = found
        calls, moves = _calls(puzzle), (*made.moves, move)
        if number == len(made.moves) < len(calls) and move in calls[number].worth:
            marks = "".join(str(int(call.best is each)) for call, each in zip(calls, moves, strict=False))
            made = made._replace(moves=moves, marks=marks if len(moves) == len(calls) else None)
            puzzles.save_try(tx.db, wallet.id, puzzle.id, made)
    return look(tx, request, day)


def share(tx: Transaction, request: Request, day: int) -> Solved:
    """Spend a result's one post. Returns it as it was, so `shared` means that the post was spent before."""
    found = _open_or_finished(tx, request, day)
    if not (found and isinstance(outcome := _state(tx, request, *found), Solved)):
        raise refusals.NothingToShare
    if not (outcome.public or outcome.shared):
        raise refusals.CannotShareHere(tx.settings(request.server).channels)
    wallet, puzzle, made = found
    puzzles.save_try(tx.db, wallet.id, puzzle.id, made._replace(shared=True))
    return outcome


def unshare(tx: Transaction, request: Request, day: int) -> None:
    """The post never arrived, so it can be tried again."""
    if found := _open_or_finished(tx, request, day):
        wallet, puzzle, made = found
        puzzles.save_try(tx.db, wallet.id, puzzle.id, made._replace(shared=False))


def _set(tx: Transaction, request: Request) -> Puzzle:
    """The values are stored too, so that neither new rules nor a new coach can change an answer."""
    rules = tx.settings(request.server).rules
    if (table := tx.house.values.get(Variant.of(rules))) is None:
        raise refusals.CoachAway
    calls = close_calls.pick(Random(tx.house.entropy(16)), table, rules, HANDS)
    return puzzles.add(tx.db, request.server, tx.today(request), rules, calls)


def _begin(tx: Transaction, request: Request, wallet: Wallet, puzzle: Puzzle) -> Try:
    # Deleting one's data also deletes the day's try, after its answers may have been seen.
    zone = tx.zone(request.server)
    if tx.restriction(request).deleted_since(zone.moment(puzzle.day)):
        raise refusals.PuzzleTomorrow(zone.moment(puzzle.day + 1))
    return puzzles.save_try(tx.db, wallet.id, puzzle.id, Try(puzzle.day))


def _open_or_finished(tx: Transaction, request: Request, day: int) -> tuple[Wallet, Puzzle, Try] | None:
    wallet = tx.wallet(request)
    puzzle = puzzles.find(tx.db, request.server, day)
    if not (wallet and puzzle and (made := puzzles.find_try(tx.db, wallet.id, day))):
        return None
    closes_at = tx.zone(request.server).moment(day + 1) + GRACE_SECONDS
    return (wallet, puzzle, made) if made.marks or request.at < closes_at else None


def _calls(puzzle: Puzzle) -> list[CloseCall]:
    return [CloseCall(cards, dict(worth)) for cards, worth in puzzle.hands]


def _state(tx: Transaction, request: Request, wallet: Wallet, puzzle: Puzzle, made: Try) -> Asking | Solved:
    settings, calls = tx.settings(request.server), _calls(puzzle)
    cards = settings.card_style(wallet.in_words)
    if made.marks is None:
        spot = calls[len(made.moves)].spot
        unranked = spot._replace(moves=tuple(move for move in Move if move in spot.moves))
        return Asking(puzzle.day, puzzle.rules, cards, len(made.moves), unranked)
    tally = dict(puzzles.finishers(tx.db, puzzle.id))
    answers = [
        Answered(call, played, sum(people for marks, people in tally.items() if marks[index] == "1"))
        for index, (call, played) in enumerate(zip(calls, made.moves, strict=True))
    ]
    return Solved(
        puzzle.day,
        puzzle.rules,
        cards,
        answers,
        streak=puzzles.streak(tx.db, wallet.id, puzzle.day, settings.zone.odd_days),
        finishers=sum(tally.values()),
        perfect=tally.get("1" * len(calls), 0),
        shared=made.shared,
        public=request.may_play_here(settings),
        next_at=None if puzzle.day < tx.today(request) else settings.zone.moment(puzzle.day + 1),
    )
