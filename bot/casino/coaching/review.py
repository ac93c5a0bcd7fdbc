"""A player's own mistakes, found again in their latest rounds.

Nothing is stored for this. Each round is replayed and graded as it was for the stats, so it comes in three
steps: reading the moves, grading them once the coach has each round's table, and gathering the mistakes.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import NamedTuple

from bot.casino.game import load
from bot.casino.play import grades, habits
from bot.casino.transaction import Transaction
from bot.coach.grading import Spot, Verdict, judge
from bot.coach.table import ValueTable
from bot.engine.chips import Chips
from bot.engine.rules import Move, Rules
from bot.model.request import Request
from bot.model.settings import CardStyle
from bot.store import records

MOST_ROUNDS = 500
LESSON_SIZE = 10
"""The mistakes that are drilled together."""
_cost = attrgetter("cost")


class Played(NamedTuple):
    """A move that the player chose, and what they were looking at."""

    round: int
    at: int
    rules: Rules
    bet: Chips
    spot: Spot
    move: Move

    def graded(self, table: ValueTable) -> "Graded":
        return Graded(self, judge(table, self.rules, self.spot, self.move))


class Graded(NamedTuple):
    played: Played
    verdict: Verdict

    @property
    def cost(self) -> float:
        """In hundredths of a chip, on average."""
        return self.verdict.cost * self.played.bet


class Mistake(NamedTuple):
    """One wrong move in one cell of the chart, however often it was made."""

    worst: Graded
    times: int
    cost: float
    met: int
    """How often that cell came up."""
    right: int


class Stretch(NamedTuple):
    """The rounds to review, and how to show them."""

    rounds: Sequence[int]
    """Newest first."""
    rules: Rules
    """The server's, now."""
    cards: CardStyle


class Review(NamedTuple):
    of: Stretch
    mistakes: Sequence[Mistake]
    """The costliest first."""

    def lesson(self, number: int) -> Sequence[Mistake]:
        """The mistakes that are drilled with this one."""
        first = number - number % LESSON_SIZE
        return self.mistakes[first : first + LESSON_SIZE]


def latest(tx: Transaction, request: Request, most: int = MOST_ROUNDS) -> Stretch:
    wallet = tx.wallet(request)
    settings = tx.settings(request.server)
    rounds = records.ids_of_wallet(tx.db, wallet.id, min(most, MOST_ROUNDS)) if wallet else ()
    return Stretch(list(rounds), settings.rules, settings.card_style(bool(wallet and wallet.in_words)))


def moves_in(tx: Transaction, request: Request, rounds: Iterable[int]) -> list[Played]:
    found = []
    for round_id in rounds:
        game = load(tx, round_id)
        seat = game.own_seat(request)
        found += [
            Played(round_id, game.row.opened_at, game.row.rules, game.players[seat].bet, spot, decision.move)
            for decision, spot in grades.decisions(game, seat)
        ]
    return found


def mistakes_among(moves: Iterable[Graded]) -> list[Mistake]:
    by_cell = defaultdict(list)
    for move in moves:
        by_cell[habits.cell_of(move.played.spot)].append(move)
    found = [mistake for in_cell in by_cell.values() for mistake in _mistakes_in_cell(in_cell)]
    return sorted(found, key=_cost, reverse=True)


def _mistakes_in_cell(moves: Sequence[Graded]) -> list[Mistake]:
    alike = defaultdict(list)
    for move in moves:
        if move.cost:
            alike[move.verdict.played, move.verdict.charted].append(move)
    right = sum(not move.cost for move in moves)
    return [
        Mistake(max(each, key=_cost), len(each), sum(map(_cost, each)), len(moves), right)
        for each in alike.values()
    ]


def by_round(moves: Iterable[Graded]) -> dict[int, Verdict]:
    """The costliest mistake of each round that had one."""
    cheapest_first = sorted(moves, key=_cost)
    return {move.played.round: move.verdict for move in cheapest_first if move.cost}
