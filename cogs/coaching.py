"""Hints, the drill and the chart."""

from bot.casino.coaching import charts, drill, hints
from bot.casino.play.views import Effect, View
from bot.casino.transaction import settings_here
from bot.chat.call import Answer, Call
from bot.chat.router import button
from bot.client import Bot
from bot.coach.chart import chart
from bot.engine.rules import Move
from bot.runtime.pictures import Pictures
from bot.screens.coaching import advice, drill_hand, strategy_chart
from bot.screens.screen import Action
from cogs.base import Cog


class Coaching(Cog):
    def __init__(self, bot: Bot, pictures: Pictures) -> None:
        super().__init__(bot)
        self._pictures = pictures

    @button(Action.HINT)
    async def hint(self, call: Call, round_id: int) -> None:
        # Hint takes the place of the insurance buttons, and a hinted move is left out of accuracy.
        if self.bot.double_taps.is_second_tap(call.request, costly=True):
            await call.acknowledge()
            return
        asked = await call.run(hints.ask, round_id)
        if isinstance(asked, View):
            await self.edit_round(call, asked)
            return
        call.expect(Answer.PRIVATE)
        try:
            await call.reply(advice.hint(call.language, asked, await self.bot.coach.table(asked.rules)))
        except Exception:
            if asked.marked is not None:
                await self.bot.runner.run(hints.take_back, call.request, round_id, asked.marked)
            raise

    @button(Action.COACHING)
    async def coaching(self, call: Call, on: int) -> None:
        await call.run(hints.set_coaching, bool(on))
        await call.reply(advice.tips_switch(call.language, bool(on)))

    @button(Action.PRACTISE)
    async def drill(self, call: Call) -> None:
        call.expect(Answer.PRIVATE)
        self.bot.coach.prepare((await call.read(settings_here)).rules)
        await call.reply(drill_hand.drill(call.language, await call.run(drill.resume)))

    @button(Action.DRILL)
    async def answer_drill(self, call: Call, number: int, move: Move) -> None:
        if self.bot.double_taps.is_second_tap(call.request, costly=True):
            # Drawing the hand again would wipe the marking of the first tap's answer.
            await call.acknowledge()
            return
        await self.bot.coach.table((await call.read(settings_here)).rules)
        lesson = await call.run(drill.answer, number, move)
        self._guard_drill(call)
        await call.edit(drill_hand.drill(call.language, lesson))
        self._guard_drill(call)  # from now, when the new buttons have appeared

    def _guard_drill(self, call: Call) -> None:
        self.bot.double_taps.note(call.request, Effect.DEALT, self.bot.clock.now())

    async def chart(self, call: Call) -> None:
        lang, (rules, in_words) = call.language, await call.read(charts.wanted)
        rows = chart(await self.bot.coach.table(rules), rules)
        text = strategy_chart.as_text(lang, rules, rows, in_words=in_words)
        if not in_words and (picture := await self._pictures.chart(call.request, lang, rules, rows)):
            await call.reply_with_file(strategy_chart.as_picture(lang, rules, picture), text)
        else:
            await call.reply(text)

    @button(Action.CHART_TEXT)
    async def chart_text(self, call: Call) -> None:
        call.expect(Answer.PRIVATE)
        rules, in_words = await call.read(charts.wanted)
        rows = chart(await self.bot.coach.table(rules), rules)
        await call.reply(strategy_chart.as_text(call.language, rules, rows, in_words=in_words))
