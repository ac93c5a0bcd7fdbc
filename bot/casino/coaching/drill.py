"""Practice without chips. A hand that is played wrongly comes back until it is played right."""

from random import Random
from typing import NamedTuple

from bot.casino.economy.bank import wallet_of
from bot.casino.transaction import Transaction
from bot.coach import practice
from bot.coach.grading import Spot, Verdict, judge
from bot.coach.table import Variant
from bot.engine.rules import Move
from bot.model.refusals import CoachAway
from bot.model.request import Request
from bot.model.settings import CardStyle
from bot.store import drills
from bot.store.drills import Drill, Missed

RETURNS_AFTER = 3
"""Hands in between, so that the answer has to be recalled and not just repeated."""


class Lesson(NamedTuple):
    drill: Drill
    spot: Spot
    verdict: Verdict | None
    """On the hand before."""
    cards: CardStyle


def resume(tx: Transaction, request: Request) -> Lesson:
    wallet = wallet_of(tx, request)
    if (drill := drills.find(tx.db, wallet.id)) is None:
        drill = _next_hand(tx, Drill(0, 0, (), ()))
        drills.save(tx.db, wallet.id, drill)
    settings = tx.settings(request.server)
    return Lesson(
        drill, practice.spot(drill.cards, settings.rules), None, settings.card_style(wallet.in_words)
    )


def answer(tx: Transaction, request: Request, number: int, move: Move) -> Lesson:
    """Judge the answer to question `number`. An answer to any other gets the present question."""
    asked = resume(tx, request)
    drill, rules = asked.drill, tx.settings(request.server).rules
    if number != drill.answered or move not in asked.spot.moves:
        return asked
    if (table := tx.house.values.get(Variant.of(rules))) is None:
        raise CoachAway
    verdict = judge(table, asked.spot, move)
    missed = (Missed(number + 1 + RETURNS_AFTER, drill.cards),) if verdict.cost else ()
    drill = _next_hand(tx, Drill(number + 1, drill.correct + (not missed), (), drill.missed + missed))
    drills.save(tx.db, wallet_of(tx, request).id, drill)
    return asked._replace(drill=drill, spot=practice.spot(drill.cards, rules), verdict=verdict)


def _next_hand(tx: Transaction, drill: Drill) -> Drill:
    if drill.missed and drill.missed[0].due <= drill.answered:
        return drill._replace(cards=drill.missed[0].cards, missed=drill.missed[1:])
    return drill._replace(cards=practice.deal(Random(tx.house.entropy(16))))
