"""The drill."""

from collections.abc import Sequence

from bot.casino.coaching import charts
from bot.casino.drill import lessons
from bot.casino.drill.lessons import Course, Lesson
from bot.chat.call import Answer, Call
from bot.chat.router import button
from bot.coach.indices import Index
from bot.engine.rules import Move
from bot.screens.drill import drill_set, topic_list
from bot.screens.screen import Action
from bot.store.drills import Topic
from cogs.base import Cog


class SignedInt(int):
    """The router takes no plain `int` below zero."""


class DrillButtons(Cog):
    async def open(self, call: Call, chosen: Course | None) -> None:
        """With no course, it carries on with the last."""
        call.expect(Answer.PRIVATE)
        await call.reply(drill_set.drill(call.language, await self._resume(call, chosen)))

    @button(Action.PRACTISE)
    async def practise(self, call: Call) -> None:
        call.expect(Answer.PRIVATE)
        await self.open(call, await call.read(lessons.course_for_chips))

    @button(Action.DRILL_WEAK_SPOTS)
    async def drill_weak_spots(self, call: Call, preset: str) -> None:
        await self.open(call, Course(Topic.WEAK, charts.known_preset(preset)))

    @button(Action.DRILL_DEVIATIONS)
    async def drill_deviations(self, call: Call, preset: str) -> None:
        await self.open(call, Course(Topic.DEVIATIONS, charts.known_preset(preset)))

    @button(Action.DRILL)
    async def answer_with_move(self, call: Call, number: int, move: Move) -> None:
        await self._answer(call, number, move)

    @button(Action.DRILL_COUNT)
    async def answer_with_count(self, call: Call, number: int, count: SignedInt) -> None:
        await self._answer(call, number, count)

    @button(Action.NEXT_SET)
    async def next_set(self, call: Call) -> None:
        if not await self.ignores_second_tap(call):
            await self._show(call, await self._resume(call, None))

    @button(Action.TOPICS)
    async def list_topics(self, call: Call) -> None:
        if not await self.ignores_second_tap(call):
            await self.ask_next(call, topic_list.menu(call.language, await call.read(lessons.course)))

    @button(Action.TOPIC)
    async def choose_topic(self, call: Call, topic: Topic) -> None:
        if not await self.ignores_second_tap(call):
            chosen = (await call.read(lessons.course))._replace(topic=topic)
            await self._show(call, await self._resume(call, chosen))

    async def _answer(self, call: Call, number: int, given: Move | int) -> None:
        if not await self.ignores_second_tap(call):
            indices = await self._prepare(call, await call.read(lessons.course))
            await self._show(call, await call.run(lessons.answer, number, given, indices))

    async def _resume(self, call: Call, chosen: Course | None) -> Lesson:
        indices = await self._prepare(call, chosen or await call.read(lessons.course))
        return await call.run(lessons.resume, chosen, indices)

    async def _prepare(self, call: Call, course: Course) -> Sequence[Index]:
        """Wait for what the coach must work out first: the indices for deviations, and else its table."""
        rules = await call.read(charts.rules_of, course.preset)
        if course.topic is Topic.DEVIATIONS:
            return await self.bot.coach.indices(rules, call.request.server)
        await self.bot.coach.table(rules, call.request.server)
        return ()

    async def _show(self, call: Call, lesson: Lesson) -> None:
        await self.ask_next(call, drill_set.drill(call.language, lesson))
