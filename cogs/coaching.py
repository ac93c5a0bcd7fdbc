"""Hints and the chart."""

from bot.casino.coaching import charts, hints
from bot.casino.coaching.charts import Chart
from bot.casino.play.views import View
from bot.chat.call import Answer, Call
from bot.chat.router import button
from bot.client import Bot
from bot.runtime.pictures import Pictures
from bot.screens.coaching import advice, index_list, strategy_chart
from bot.screens.screen import Action
from cogs.base import Cog


class Coaching(Cog):
    def __init__(self, bot: Bot, pictures: Pictures) -> None:
        super().__init__(bot)
        self._pictures = pictures

    @button(Action.HINT)
    async def hint(self, call: Call, round_id: int) -> None:
        # Hint takes the place of the insurance buttons, and a hinted move is left out of accuracy.
        if await self.ignores_second_tap(call):
            return
        asked = await call.run(hints.ask, round_id)
        if isinstance(asked, View):
            await (self.show_shared if asked.shared else self.edit_round)(call, asked)
            return
        call.expect(Answer.PRIVATE)
        try:
            await call.reply(
                advice.hint(
                    call.language, asked, await self.bot.coach.table(asked.rules, call.request.server)
                )
            )
        except Exception:
            if asked.marked is not None:
                await self.bot.runner.run(hints.take_back, call.request, round_id, asked.marked)
            raise

    @button(Action.CHART)
    async def chart(self, call: Call, preset: str, marked: int) -> None:
        lang, chart = call.language, await self._chart(call, preset, marked)
        text = strategy_chart.as_text(lang, chart)
        if not chart.in_words and (picture := await self._pictures.chart(call.request, lang, chart)):
            await call.reply_with_file(strategy_chart.as_picture(lang, chart, picture), text)
        else:
            await call.reply(text)

    @button(Action.CHART_TEXT)
    async def chart_text(self, call: Call, preset: str, marked: int) -> None:
        await call.reply(strategy_chart.as_text(call.language, await self._chart(call, preset, marked)))

    @button(Action.INDICES)
    async def indices(self, call: Call, preset: str) -> None:
        call.expect(Answer.PRIVATE)
        known = charts.known_preset(preset)
        rules = await call.read(charts.rules_of, known)
        found = await self.bot.coach.indices(rules, call.request.server)
        await call.reply(index_list.indices(call.language, found, rules, known))

    async def _chart(self, call: Call, preset: str, marked: int) -> Chart:
        call.expect(Answer.PRIVATE)
        known = charts.known_preset(preset)
        rules = await call.read(charts.rules_of, known)
        table = await self.bot.coach.table(rules, call.request.server)
        return await call.read(charts.wanted, table, rules, known, bool(marked))
