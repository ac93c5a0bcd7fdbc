"""A player of the drill who knows every answer, and can choose to give a wrong one."""

from functools import cache

from bot.casino.coaching import charts
from bot.casino.drill import lessons
from bot.casino.drill.lessons import Course
from bot.coach.grading import follow_chart, worth
from bot.coach.solver import break_even, solve
from bot.coach.table import Variant
from bot.engine.cards import total, value
from bot.store.drills import Topic
from tests.support.club import ANN

solved, indices_of = cache(solve), cache(break_even.indices)
TAGS = dict.fromkeys("23456", 1) | dict.fromkeys("789", 0) | dict.fromkeys("TJQKA", -1)


def hi_lo_sum(cards):
    return sum(TAGS[card[0]] for card in cards)


def play_asked(lesson):
    spot = lesson.spot
    [play] = [
        each
        for each in indices_of(lesson.rules)
        if (each.upcard, {each.at_or_above, each.below}) == (value(spot.upcard), set(spot.moves))
        and (not each.hand or each.hand.number * (1 + (each.hand.kind == "pair")) == total(spot.hand).points)
    ]
    return play


def answer_to(lesson, *, right=True):
    if shoe := lesson.drill.shoe:
        halves = 2 if shoe.table else max(round((52 * shoe.decks - len(shoe.seen)) / 26), 1)
        return 2 * hi_lo_sum(shoe.seen) // halves + 3 * (not right)
    if lesson.drill.topic is Topic.DEVIATIONS:
        play = play_asked(lesson)
        return play.at_or_above if (lesson.drill.true_count > play.index) == right else play.below
    table = solved(Variant.of(lesson.rules))
    charted = follow_chart(table, lesson.rules, lesson.spot).played
    return charted if right else list(worth(table, lesson.spot))[-1]


class Student:
    def __init__(self, club):
        self.club = club

    def open(self, topic=None, preset=None):
        chosen = topic and Course(Topic(topic), preset)
        return self.club.do(ANN, lessons.resume, chosen, self._prepare(chosen))

    def answer(self, times=1, *, right=True):
        for _ in range(times):
            asked = self.open()
            given = answer_to(asked, right=right)
            lesson = self.club.do(ANN, lessons.answer, asked.drill.number, given, self._prepare(None))
        return lesson

    def _prepare(self, chosen):
        course = chosen or self.club.do(ANN, lessons.course)
        rules = self.club.do(ANN, charts.rules_of, course.preset)
        self.club.house.values[Variant.of(rules)] = solved(Variant.of(rules))
        return indices_of(rules) if course.topic is Topic.DEVIATIONS else ()
