"""Practice with no stake, on one topic at a time, in sets that are scored."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.casino.coaching.charts import known_preset, rules_of
from bot.casino.coaching.review import Mistake
from bot.casino.coaching.weak_spots import ANSWERS_TO_CLEAR
from bot.casino.drill.questions import Examiner, Mark
from bot.casino.economy import drill_pay
from bot.casino.economy.bank import wallet_of
from bot.casino.economy.drill_pay import PAYING_TOPIC, Offer
from bot.casino.play import habits
from bot.casino.transaction import Transaction
from bot.coach.grading import Spot
from bot.coach.indices import Index
from bot.engine.chips import Chips
from bot.engine.rules import Move, Rules
from bot.model.request import Request
from bot.model.settings import CardStyle
from bot.store import drilled, drills, encoding
from bot.store.drilled import Progress
from bot.store.drills import SET_SIZE, Drill, FinishedSet, Topic, Trend


class Course(NamedTuple):
    topic: Topic = Topic.EVERYTHING
    preset: str | None = None


class Score(NamedTuple):
    marks: str
    trend: Trend
    record: bool
    """Whether it beats an earlier best on its topic."""


class Lesson(NamedTuple):
    drill: Drill
    rules: Rules
    spot: Spot | None
    """None while counting."""
    cards: CardStyle
    offer: Offer | None
    weak_spots: int | None = None
    """How many are left, if they are the topic."""
    mark: Mark | None = None
    """On the answer before."""
    paid: Chips = 0
    """For that answer."""
    score: Score | None = None
    """If that answer ended a set."""
    put_right: bool = False
    """Whether it ended the mistakes from the review."""

    @property
    def back_in_play(self) -> bool:
        """Whether a payment has just made a bet possible."""
        return bool(self.paid) and self.offer is None


def course(tx: Transaction, request: Request) -> Course:
    """What the player was last practising."""
    wallet = tx.wallet(request)
    drill = drills.find(tx.db, wallet.id) if wallet else None
    return Course(drill.topic, known_preset(drill.preset)) if drill else Course()


def course_for_chips(tx: Transaction, request: Request) -> Course:
    """For the button that promises chips: the last course, unless that would not pay and another would."""
    last = course(tx, request)
    return last._replace(topic=PAYING_TOPIC) if drill_pay.would_pay(tx, request) else last


def resume(
    tx: Transaction, request: Request, chosen: Course | None = None, indices: Sequence[Index] = ()
) -> Lesson:
    """The present question. Another course, or other rules, drop the unfinished set and start a new one."""
    wallet = wallet_of(tx, request)
    drill = stored = drills.find(tx.db, wallet.id) or Drill()
    last = Course(drill.topic, drill.preset)
    chosen = chosen or last
    examiner = Examiner(tx, wallet.id, rules_of(tx, request, chosen.preset), indices)
    rules = encoding.rules_text(replace(examiner.rules, blackjack_pays="3:2"))  # which changes no answer
    if chosen != last or drill.rules not in ("", rules):
        drill = _afresh(drill, chosen)
    drill = drill._replace(rules=rules)
    if not examiner.can_ask(drill):
        drill = examiner.ask(drill._replace(withdrawn=drill.withdrawn + (stored != Drill())))
        drills.save(tx.db, wallet.id, drill)
    return _lesson(examiner, request, drill)


def go_over(tx: Transaction, request: Request, mistakes: Sequence[Mistake]) -> Lesson:
    """Ask each of these mistakes as it lay, until it has been put right as often as clears a weak spot."""
    chosen, wallet = Course(Topic.WEAK), wallet_of(tx, request).id
    drill = _afresh(resume(tx, request, chosen).drill, chosen)
    examiner = Examiner(tx, wallet, rules_of(tx, request, None), ())
    questions, cells = [], {}
    for mistake in mistakes:
        played = mistake.worst.played
        if question := examiner.question_on(played.spot, played.move):
            questions.append(question)
            cells[habits.cell_of(played.spot)] = Progress(mistake.met, mistake.right)
    if cells:
        drilled.start(tx.db, wallet, cells)
    drill = drill._replace(mistakes=tuple(questions * ANSWERS_TO_CLEAR), withdrawn=drill.withdrawn + 1)
    drill = examiner.ask(drill)
    drills.save(tx.db, wallet, drill)
    return _lesson(examiner, request, drill)


def _afresh(drill: Drill, chosen: Course) -> Drill:
    # Missed hands stay behind too, or easy ones could be carried into the topic that pays.
    return drill._replace(**chosen._asdict(), cards=(), missed=(), mistakes=(), marks="", shoe=None, moves=())


def answer(
    tx: Transaction, request: Request, number: int, given: Move | int, indices: Sequence[Index] = ()
) -> Lesson:
    """Mark a move or a count as the answer to question `number`. Any other gets the present question."""
    asked, wallet = resume(tx, request, None, indices), wallet_of(tx, request).id
    examiner = Examiner(tx, wallet, rules_of(tx, request, asked.drill.preset), indices)
    if number != asked.drill.number or (marked := examiner.mark(asked.drill, given)) is None:
        return asked
    (drill, mark), paid, score = marked, 0, None
    drill = drill._replace(
        answered=drill.answered + 1, correct=drill.correct + mark.right, marks=f"{drill.marks}{mark.right:d}"
    )
    if mark.right and asked.offer and not asked.offer.unpaid:
        drill, paid = drill_pay.earn(tx, request, wallet_of(tx, request), drill, asked.offer.pay)
    if put_right := bool(asked.drill.mistakes and not drill.mistakes):
        drill = drill._replace(marks="")
    elif len(drill.marks) >= SET_SIZE and not drill.mistakes:
        score, drill = _finish_set(tx, request, wallet, drill), drill._replace(marks="")
    drill = examiner.ask(drill)
    drills.save(tx.db, wallet, drill)
    return _lesson(examiner, request, drill)._replace(mark=mark, paid=paid, score=score, put_right=put_right)


def _finish_set(tx: Transaction, request: Request, wallet: int, drill: Drill) -> Score:
    correct = drill.marks.count("1")
    record = any(each.topic is drill.topic and correct > each.best for each in drills.trends(tx.db, wallet))
    drills.add_set(tx.db, wallet, FinishedSet(drill.topic, correct, int(request.at)))
    return Score(drill.marks, drills.trends(tx.db, wallet)[0], record)


def _lesson(examiner: Examiner, request: Request, drill: Drill) -> Lesson:
    tx, wallet = examiner.tx, wallet_of(examiner.tx, request)
    style = tx.settings(request.server).card_style(wallet.in_words)
    weak = len(examiner.weak_spots(drill)) if drill.topic is Topic.WEAK else None
    return Lesson(
        drill, examiner.rules, examiner.spot(drill), style, drill_pay.offer(tx, request, wallet, drill), weak
    )
