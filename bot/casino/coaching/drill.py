"""Practice with no stake. A hand that is played wrongly comes back until it is played right."""

from random import Random
from typing import NamedTuple

from bot.casino.coaching import drill_pay
from bot.casino.coaching.drill_pay import Offer
from bot.casino.economy.bank import wallet_of
from bot.casino.transaction import Transaction
from bot.coach import practice
from bot.coach.grading import Spot, Verdict, judge
from bot.coach.table import Variant
from bot.engine.chips import Chips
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
    cards: CardStyle
    offer: Offer | None
    verdict: Verdict | None = None
    """On the hand before."""
    paid: Chips = 0
    """For that answer."""

    @property
    def back_in_play(self) -> bool:
        """Whether a payment has just made a bet possible."""
        return bool(self.paid) and self.offer is None


def resume(tx: Transaction, request: Request) -> Lesson:
    wallet, settings = wallet_of(tx, request), tx.settings(request.server)
    if (drill := drills.find(tx.db, wallet.id)) is None:
        drill = _next_hand(tx, Drill(0, 0, (), ()))
        drills.save(tx.db, wallet.id, drill)
    spot = practice.spot(drill.cards, settings.rules)
    return Lesson(drill, spot, settings.card_style(wallet.in_words), drill_pay.offer(tx, request, drill))


def answer(tx: Transaction, request: Request, number: int, move: Move) -> Lesson:
    """Judge the answer to question `number`. An answer to any other gets the present question."""
    asked = resume(tx, request)
    drill, rules = asked.drill, tx.settings(request.server).rules
    if number != drill.answered or move not in asked.spot.moves:
        return asked
    if (table := tx.house.values.get(Variant.of(rules))) is None:
        raise CoachAway
    verdict, paid = judge(table, rules, asked.spot, move), 0
    if verdict.cost:
        drill = drill._replace(missed=(*drill.missed, Missed(number + 1 + RETURNS_AFTER, drill.cards)))
    else:
        drill = drill._replace(correct=drill.correct + 1)
        if asked.offer and not asked.offer.unpaid:
            drill, paid = drill_pay.earn(tx, request, drill, asked.offer.pay)
    drills.save(tx.db, wallet_of(tx, request).id, _next_hand(tx, drill._replace(answered=number + 1)))
    return resume(tx, request)._replace(verdict=verdict, paid=paid)


def _next_hand(tx: Transaction, drill: Drill) -> Drill:
    if drill.missed and drill.missed[0].due <= drill.answered:
        return drill._replace(cards=drill.missed[0].cards, missed=drill.missed[1:])
    return drill._replace(cards=practice.deal(Random(tx.house.entropy(16))))
