"""The buttons under a solo hand, and the coach's."""

from datetime import timedelta

from bot.casino.play import solo
from bot.chat.call import Answer, Call
from bot.chat.router import button
from bot.engine.rules import Move
from bot.screens.screen import Action
from cogs.base import Cog

SCROLLED_AWAY = timedelta(minutes=1)


class HandButtons(Cog):
    @button(Action.MOVE)
    async def move(self, call: Call, round_id: int, step: int, move: Move) -> None:
        step = self.step_meant(call, round_id, step, move)
        await self.edit_round(call, await call.run(solo.play, round_id, step, move))

    @button(Action.AGAIN)
    async def again(self, call: Call, round_id: int, times: int) -> None:
        result = call.interaction.message
        if result and call.interaction.created_at - result.created_at < SCROLLED_AWAY:
            await self.edit_round(call, await call.run(solo.again, round_id, times))
        else:
            call.expect(Answer.PUBLIC)
            await self.post_round(call, await call.run(solo.again, round_id, times, False))

    @button(Action.DAILY_ON_RESULT)
    async def refill(self, call: Call, round_id: int) -> None:
        await self.edit_round(call, await call.run(solo.refill, round_id))
