"""What each topic of the drill asks, and how its answers are marked."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple, TypeAlias

from bot.casino.coaching import weak_spots
from bot.casino.coaching.weak_spots import WeakSpot
from bot.casino.drill import counting, deviations
from bot.casino.transaction import Transaction
from bot.coach import practice
from bot.coach.chances import Chances, chances
from bot.coach.chart import HandKind
from bot.coach.grading import Spot, Verdict, judge
from bot.coach.indices import Index
from bot.coach.table import ValueTable, Variant
from bot.engine.cards import Card, value
from bot.engine.rules import Move, Rules
from bot.model.refusals import CoachAway
from bot.store.drills import CountedShoe, Drill, Missed, Question, Topic

RETURNS_AFTER = 3
"""Hands in between, so that the answer has to be recalled and not just repeated."""
TRUE_COUNT_EVERY = 5
COUNTS_OFFERED = 8
_KINDS = {Topic.HARD: HandKind.HARD, Topic.SOFT: HandKind.SOFT, Topic.PAIRS: HandKind.PAIR}


class HandMark(NamedTuple):
    verdict: Verdict
    chances: Chances

    @property
    def right(self) -> bool:
        return not self.verdict.cost


class CountMark(NamedTuple):
    shoe: CountedShoe
    given: int

    @property
    def right(self) -> bool:
        return self.given in counting.right_answers(self.shoe)


class DeviationMark(NamedTuple):
    play: Index
    true_count: int
    given: Move

    @property
    def right(self) -> bool:
        return self.given is self.play.move_at(self.true_count)


Mark: TypeAlias = HandMark | CountMark | DeviationMark


class Examiner(NamedTuple):
    """Sets and marks one player's questions, under one set of rules."""

    tx: Transaction
    wallet: int
    rules: Rules
    indices: Sequence[Index]
    """For those rules. Only deviations need them."""

    def spot(self, drill: Drill) -> Spot | None:
        """The hand being asked. None while counting."""
        if drill.mistakes:
            (upcard, *hand), moves = drill.mistakes[0]
            return Spot(tuple(hand), upcard, moves)
        if not drill.cards:
            return None
        spot = practice.spot(drill.cards, self.rules)
        return spot._replace(moves=drill.moves) if drill.moves else spot

    def can_ask(self, drill: Drill) -> bool:
        """Whether a question is waiting."""
        if drill.topic is Topic.COUNT:
            return drill.shoe is not None
        if drill.topic is Topic.DEVIATIONS:
            return self._play(drill) is not None
        return bool(drill.cards or drill.mistakes)

    def ask(self, drill: Drill) -> Drill:
        """The drill with its next question."""
        if drill.mistakes:
            return drill
        rng = Random(self.tx.house.entropy(16))
        if drill.topic is Topic.COUNT:
            return self._ask_count(rng, drill)
        if drill.topic is Topic.DEVIATIONS:
            return self._ask_deviation(rng, drill)
        if again := _due_again(drill):
            return again
        if drill.topic is Topic.WEAK and (cards := self._weak_hand(rng, drill)):
            return drill._replace(cards=cards)
        return drill._replace(cards=practice.deal(rng, _KINDS.get(drill.topic)))

    def mark(self, drill: Drill, given: Move | int) -> tuple[Drill, Mark] | None:
        """The drill with what it has learnt of the player, and the mark. None if that is no answer here."""
        if isinstance(given, int):
            return (drill, CountMark(drill.shoe, given)) if drill.shoe else None
        if (spot := self.spot(drill)) is None or given not in spot.moves:
            return None
        mark: Mark
        if drill.moves and (play := self._play(drill)):
            mark = DeviationMark(play, drill.true_count, given)
        else:
            mark = HandMark(judge(self._table(), self.rules, spot, given), chances(self.rules, spot))
            drill = drill._replace(slips=weak_spots.after(self.tx, self.wallet, drill.slips, mark.verdict))
        if drill.mistakes:
            asked, *rest = drill.mistakes
            drill = drill._replace(mistakes=tuple(rest) if mark.right else (*rest, asked))
        elif not mark.right:
            again = Missed(drill.answered + 1 + RETURNS_AFTER, drill.cards)
            drill = drill._replace(missed=(*drill.missed, again))
        return drill, mark

    def question_on(self, spot: Spot, played: Move) -> Question | None:
        """None if that move, made under other rules, is not open or not a mistake under these."""
        cards = (spot.upcard, *spot.hand)
        if spot.holding:
            still_open = practice.spot(cards, self.rules).moves
            spot = spot._replace(moves=tuple(move for move in spot.moves if move in still_open))
        wrong = played in spot.moves and judge(self._table(), self.rules, spot, played).cost
        return Question(cards, spot.moves) if wrong else None

    def weak_spots(self, drill: Drill) -> list[WeakSpot]:
        return weak_spots.find(self.tx, self.wallet, drill.slips, self._table(), self.rules)

    def _weak_hand(self, rng: Random, drill: Drill) -> tuple[Card, ...] | None:
        """Never the cell that was just asked, nor one that is due to come back."""
        hands = filter(None, (drill.cards, *(missed.cards for missed in drill.missed)))
        recent = (practice.spot(cards, self.rules) for cards in hands)
        resting = {(spot.holding, value(spot.upcard)) for spot in recent}
        ready = [each for each in self.weak_spots(drill) if (each.holding, each.upcard) not in resting]
        if not ready:
            return None
        chosen = rng.choice(ready)
        return practice.deal_cell(rng, chosen.holding, chosen.upcard, long=chosen.closed is not None)

    def _ask_count(self, rng: Random, drill: Drill) -> Drill:
        if drill.shoe and (len(drill.marks) + 1) % TRUE_COUNT_EVERY == 0:
            shoe = drill.shoe.cleared()
        else:
            shoe = counting.next_round(rng, self._table(), self.rules, drill.shoe)
        # Each school's answer is offered, and may be anywhere among the buttons.
        right = counting.right_answers(shoe)
        return drill._replace(shoe=shoe, lowest=rng.randint(max(right) - COUNTS_OFFERED + 1, min(right)))

    def _ask_deviation(self, rng: Random, drill: Drill) -> Drill:
        if not self.indices:
            raise CoachAway
        again = _due_again(drill)
        if again and (plays := deviations.fitting(self.indices, again.cards)):
            drill, play = again, rng.choice(plays)
        else:
            last = self._play(drill)
            play = rng.choice([each for each in self.indices if each != last])
            drill = (again or drill)._replace(cards=deviations.deal(rng, play))
        return drill._replace(true_count=deviations.true_count(rng, play), moves=deviations.moves(play))

    def _play(self, drill: Drill) -> Index | None:
        """The deviation being asked, unless new rules have removed it or moved its index too near."""
        for play in deviations.fitting(self.indices, drill.cards) if drill.cards else ():
            if deviations.moves(play) == drill.moves and deviations.is_clear(play, drill.true_count):
                return play
        return None

    def _table(self) -> ValueTable:
        if (table := self.tx.house.values.get(Variant.of(self.rules))) is None:
            raise CoachAway
        return table


def _due_again(drill: Drill) -> Drill | None:
    if drill.missed and drill.missed[0].due <= drill.answered:
        return drill._replace(cards=drill.missed[0].cards, missed=drill.missed[1:])
    return None
