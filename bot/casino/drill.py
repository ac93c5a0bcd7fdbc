"""Practice without chips. A hand that is played wrongly comes back until it is played right."""

from random import Random
from typing import NamedTuple

from bot.casino.house import Desk, Visit
from bot.casino.players import wallet_of
from bot.casino.refusals import CoachAway
from bot.coach import practice
from bot.coach.grading import Spot, Verdict, judge
from bot.coach.table import Variant
from bot.engine.rules import Move
from bot.store import drills
from bot.store.drills import Drill, Missed

RETURNS_AFTER = 3
"""Hands in between, so that the answer has to be recalled and not just repeated."""


class Lesson(NamedTuple):
    drill: Drill
    spot: Spot
    verdict: Verdict | None
    """On the hand before."""
    suit_letters: bool


def resume(desk: Desk, visit: Visit) -> Lesson:
    wallet = wallet_of(desk, visit.server, visit.person)
    if (drill := drills.find(desk.db, wallet.id)) is None:
        drill = _next_hand(desk, Drill(0, 0, (), ()))
        drills.save(desk.db, wallet.id, drill)
    settings = desk.settings(visit.server)
    return Lesson(drill, practice.spot(drill.cards, settings.rules), None, settings.suit_letters)


def answer(desk: Desk, visit: Visit, number: int, move: Move) -> Lesson:
    """Judge the answer to question `number`. An answer to any other gets the present question."""
    asked = resume(desk, visit)
    drill, rules = asked.drill, desk.settings(visit.server).rules
    if number != drill.answered or move not in asked.spot.moves:
        return asked
    if (table := desk.house.values.get(Variant.of(rules))) is None:
        raise CoachAway
    verdict = judge(table, asked.spot, move)
    missed = (Missed(number + 1 + RETURNS_AFTER, drill.cards),) if verdict.cost else ()
    drill = _next_hand(desk, Drill(number + 1, drill.correct + (not missed), (), drill.missed + missed))
    drills.save(desk.db, wallet_of(desk, visit.server, visit.person).id, drill)
    return asked._replace(drill=drill, spot=practice.spot(drill.cards, rules), verdict=verdict)


def _next_hand(desk: Desk, drill: Drill) -> Drill:
    if drill.missed and drill.missed[0].due <= drill.answered:
        return drill._replace(cards=drill.missed[0].cards, missed=drill.missed[1:])
    return drill._replace(cards=practice.deal(Random(desk.house.entropy(16))))
