"""A prize for a group: its menu of members, and the button that pays them."""

from bot.casino import receipts
from bot.casino.admin import prizes
from bot.casino.admin.prizes import Prize
from bot.casino.receipts import Ticket
from bot.chat.call import Call
from bot.chat.router import button
from bot.client import Bot
from bot.engine.chips import decimal
from bot.model.refusals import Expired
from bot.screens.admin import prize_giving as screens
from bot.screens.screen import Action
from cogs.base import Cog, keep, log_change


class PrizeButtons(Cog):
    def __init__(self, bot: Bot) -> None:
        super().__init__(bot)
        self._prizes: dict[int, Prize] = {}
        """By question, as a button's id has no room for the winners."""

    async def offer(self, call: Call, amount: str, reason: str | None) -> None:
        prize = await call.read(prizes.offer, amount, reason)
        keep(self._prizes, prize.ticket.question, prize)
        await call.reply(screens.ask_for_winners(call.language, prize))

    @button(Action.WINNERS)
    async def pick(self, call: Call, question: int, expires: int) -> None:
        prize = await self._unpaid(call, Ticket(question, expires))
        prize = self._prizes[question] = prize._replace(winners=call.picked_people)
        await call.edit(screens.ask_for_winners(call.language, prize))

    @button(Action.PAY_PRIZE)
    async def pay(self, call: Call, question: int, expires: int) -> None:
        prize = await self._unpaid(call, Ticket(question, expires))
        await call.run(prizes.pay, prize)
        users = [winner.user for winner in prize.winners]
        log_change(call, f"granted {decimal(prize.amount)} chips to each of users {users}")
        await call.edit(screens.paid(call.language, prize))
        news = screens.announcement(call.shared_language, prize.winners, prize.amount, prize.reason)
        await call.reply(news, public=True)

    async def _unpaid(self, call: Call, ticket: Ticket) -> Prize:
        await call.read(receipts.check, ticket)
        if (prize := self._prizes.get(ticket.question)) is None:
            raise Expired
        return prize
