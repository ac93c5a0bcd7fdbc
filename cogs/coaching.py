"""Hints, the drill and the chart."""

from bot.casino.coaching import drill, hints
from bot.casino.play.views import View
from bot.casino.transaction import settings_here
from bot.chat.call import Answer, Call
from bot.chat.router import button
from bot.client import Bot
from bot.coach.grading import worth
from bot.engine.rules import Move
from bot.model.refusals import CoachAway
from bot.runtime.pictures import Pictures
from bot.screens.coaching import advice, strategy_chart
from bot.screens.screen import Action
from cogs.base import Cog


class Coaching(Cog):
    def __init__(self, bot: Bot, pictures: Pictures) -> None:
        super().__init__(bot)
        self._pictures = pictures

    @button(Action.HINT)
    async def hint(self, call: Call, round_id: int) -> None:
        asked = await call.run(hints.ask, round_id)
        if isinstance(asked, View):
            await self.edit_round(call, asked)
            return
        call.expect(Answer.PRIVATE)
        try:
            await call.reply(advice.hint(asked, worth(await self.bot.coach.table(asked.rules), asked.spot)))
        except Exception:
            if asked.marked is not None:
                await self.bot.runner.run(hints.take_back, call.request, round_id, asked.marked)
            raise

    @button(Action.COACHING)
    async def coaching(self, call: Call, on: int) -> None:
        await call.run(hints.set_coaching, bool(on))
        await call.reply(advice.coaching(bool(on)))

    @button(Action.PRACTISE)
    async def drill(self, call: Call) -> None:
        call.expect(Answer.PRIVATE)
        self.bot.coach.prepare((await call.read(settings_here)).rules)
        await call.reply(advice.drill(await call.run(drill.resume)))

    @button(Action.DRILL)
    async def answer_drill(self, call: Call, number: int, move: Move) -> None:
        await self.bot.coach.table((await call.read(settings_here)).rules)
        await call.edit(advice.drill(await call.run(drill.answer, number, move)))

    async def chart(self, call: Call) -> None:
        rules = (await call.read(settings_here)).rules
        picture = await self._pictures.chart(call.request, await self.bot.coach.table(rules), rules)
        if picture is None:
            raise CoachAway
        await call.reply(strategy_chart.chart(picture))
