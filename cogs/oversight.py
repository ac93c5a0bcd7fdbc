"""What moderators look at: the ledger, the bars and the economy."""

from collections.abc import Callable
from typing import TypeVar, TypeVarTuple

from bot.casino import permissions
from bot.casino.admin import bars, inflation, statements
from bot.casino.admin.statements import Filter
from bot.casino.transaction import Transaction
from bot.chat.call import Call
from bot.chat.router import button
from bot.model.request import Request
from bot.screens.admin import bar_list, economy_report, ledger_page
from bot.screens.admin.ledger_page import WHOLE_SERVER
from bot.screens.screen import Action, Screen
from cogs.base import Cog

T = TypeVar("T")
Ts = TypeVarTuple("Ts")


class Oversight(Cog):
    async def ledger(self, call: Call, user: int, only: Filter | None, page: int = 0) -> Screen:
        read = self._read_apart if only else Call.read  # a rare kind takes a search of the whole history
        if user == WHOLE_SERVER:
            return ledger_page.of_server(call.language, await read(call, statements.of_server, page, only))
        return ledger_page.of_member(call.language, await read(call, statements.of_member, user, page, only))

    @button(Action.LEDGER)
    async def turn_ledger(self, call: Call, user: int, only: str, page: int) -> None:
        await call.edit(await self.ledger(call, user, Filter(only) if only else None, page))

    async def bars(self, call: Call, page: int = 0) -> Screen:
        return bar_list.bar_list(call.language, await call.read(bars.in_force, page))

    @button(Action.BARS)
    async def turn_bars(self, call: Call, page: int) -> None:
        await call.edit(await self.bars(call, page))

    async def economy(self, call: Call) -> None:
        lang, economy = call.language, await self._read_apart(call, inflation.economy)
        picture = await self.bot.pictures.economy(call.request, lang, economy)
        await call.reply_with_file(
            economy_report.report(lang, economy, picture), economy_report.report(lang, economy)
        )

    async def _read_apart(
        self, call: Call, use_case: Callable[[Transaction, Request, *Ts], T], *arguments: *Ts
    ) -> T:
        await call.read(permissions.require_moderator)  # before it takes a turn with the worker
        return await self.bot.runner.read_apart(call.request, use_case, call.request, *arguments)
