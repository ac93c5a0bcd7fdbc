"""The buttons of a shared table. A press is committed and acknowledged, and the painter shows it."""

from collections.abc import Awaitable, Iterator
from typing import Any, TypeAlias

import discord

from bot.casino.play import tables
from bot.casino.play.views import View
from bot.chat.call import Answer, Call
from bot.chat.router import button
from bot.engine.rules import Move
from bot.engine.shuffle import MAX_SEED
from bot.model.amounts import LONGEST
from bot.model.refusals import LobbyClosed, TableDealt
from bot.screens.play import shared_table
from bot.screens.screen import Action, button_id
from cogs.base import Cog

Field: TypeAlias = discord.ui.TextInput[discord.ui.Modal]


class TableButtons(Cog):
    @button(Action.JOIN)
    async def join(self, call: Call, round_id: int) -> None:
        await self._show(call, round_id, call.run(tables.join, round_id))

    @button(Action.OTHER_BET)
    async def ask_for_bet(self, call: Call, round_id: int) -> None:
        form = discord.ui.Modal(title="Take a seat", custom_id=button_id(Action.JOIN_WITH, round_id))
        amount: Field = discord.ui.TextInput(
            custom_id="amount", placeholder="50, 1.5k, half, all", max_length=LONGEST
        )
        seed: Field = discord.ui.TextInput(custom_id="seed", required=False, max_length=MAX_SEED)
        form.add_item(discord.ui.Label(text="Your bet", component=amount))
        form.add_item(
            discord.ui.Label(text="Seed", description="Any text, mixed into the shuffle", component=seed)
        )
        await call.ask(form)

    @button(Action.JOIN_WITH)
    async def join_with(self, call: Call, round_id: int) -> None:
        typed = dict(_fields(call.interaction.data))
        joining = call.run(tables.join, round_id, typed.get("amount", ""), typed.get("seed") or None)
        await self._show(call, round_id, joining)

    @button(Action.LEAVE)
    async def leave(self, call: Call, round_id: int) -> None:
        await self._show(call, round_id, call.run(tables.leave, round_id))

    @button(Action.DEAL)
    async def deal(self, call: Call, round_id: int) -> None:
        await self._show(call, round_id, call.run(tables.deal, round_id))

    @button(Action.TABLE_MOVE)
    async def move(self, call: Call, round_id: int, step: int, move: Move) -> None:
        step = self.step_meant(call, round_id, step, move)
        await self._show(call, round_id, call.run(tables.play, round_id, step, move))

    @button(Action.TABLE_AGAIN)
    async def again(self, call: Call, round_id: int) -> None:
        call.expected = Answer.PUBLIC
        view, opened = await call.run(tables.again, round_id)
        await (
            self.post_round(call, view)
            if opened
            else call.reply(shared_table.joined(view, call.request.person.user))
        )

    async def _show(self, call: Call, round_id: int, press: Awaitable[View]) -> None:
        try:
            view = await press
        except (TableDealt, LobbyClosed):
            self.bot.painter.repaint(round_id)  # the presser may be looking at an old picture
            raise
        if view.game.row.ended:
            # Nothing is newer than the end, so this edit cannot be out of order.
            await call.edit(shared_table.table(view))
        elif await call.acknowledge():
            self.bot.painter.note(round_id, call.request.posting(view.now))


def _fields(part: Any) -> Iterator[tuple[str, str]]:
    """What was typed into a form, however Discord has nested it."""
    if "value" in part:
        yield part["custom_id"], part["value"] or ""
    for inner in part.get("components") or filter(None, [part.get("component")]):
        yield from _fields(inner)
