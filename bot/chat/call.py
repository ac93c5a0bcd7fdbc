"""One interaction, from its arrival to its answer."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from enum import Enum, auto
from typing import TypeVar, TypeVarTuple

import discord

from bot.casino.house import Desk, Person, Visit
from bot.casino.refusals import CannotAttach, Refusal
from bot.casino.runner import Casino
from bot.chat import faults, payloads
from bot.chat.faults import DISCORD_FAULTS, Undelivered
from bot.screens import notices, refusals
from bot.screens.screen import Screen

T = TypeVar("T")
Ts = TypeVarTuple("Ts")

ACKNOWLEDGE_AFTER = 2.0
"""Discord allows 3 seconds for a first answer."""
_PAST_ANSWERING = (None, faults.TOO_LATE, faults.ALREADY_ANSWERED, faults.TOKEN_UNUSABLE)


class Answer(Enum):
    PRIVATE = auto()
    PUBLIC = auto()
    EDIT = auto()


def person(member: discord.Member | discord.User) -> Person:
    return Person(member.id, member.display_name, member.bot)


class Call:
    """Runs use cases for an interaction and answers it, acknowledging first if they are slow."""

    def __init__(self, interaction: discord.Interaction, casino: Casino) -> None:
        self.interaction, self.visit, self._casino = interaction, _visit(interaction), casino
        self.expected = Answer.EDIT if interaction.message else Answer.PRIVATE
        """The kind of answer to promise, if it comes to that."""
        self._promised: Answer | None = None
        self._acknowledging: asyncio.Task[None] | None = None
        self._committed = False
        self._timer = asyncio.get_running_loop().call_later(ACKNOWLEDGE_AFTER, self._acknowledge)
        interaction.extras["call"] = self

    @staticmethod
    def of(interaction: discord.Interaction) -> "Call":
        call: Call = interaction.extras["call"]
        return call

    @property
    def may_attach(self) -> bool:
        return self.interaction.app_permissions.attach_files

    def require_files(self) -> None:
        if not self.may_attach:
            raise CannotAttach

    async def run(self, use_case: Callable[[Desk, Visit, *Ts], T], *arguments: *Ts, long: bool = False) -> T:
        result = await self._casino.run(use_case, self.visit, *arguments, long=long)
        self._committed = True
        return result

    async def read(self, use_case: Callable[[Desk, Visit, *Ts], T], *arguments: *Ts) -> T:
        return await self._casino.read(use_case, self.visit, *arguments)

    async def reply(self, screen: Screen, *, public: bool = False) -> int | None:
        """Answer with a new message, and return its id."""
        interaction, promised = self.interaction, await self._settle()
        try:
            if not interaction.response.is_done():
                sent = await interaction.response.send_message(
                    **payloads.for_message(screen), ephemeral=not public
                )
                return sent.message_id
            if promised is (Answer.PUBLIC if public else Answer.PRIVATE):
                return (await interaction.edit_original_response(**payloads.for_edit(screen))).id
            return await self._follow_up(screen, public, placeholder=promised not in (None, Answer.EDIT))
        except DISCORD_FAULTS as error:
            raise Undelivered(error) from None

    async def edit(self, screen: Screen) -> None:
        """Answer by changing the message whose button was pressed."""
        await self._settle()
        try:
            if self.interaction.response.is_done():
                await self.interaction.edit_original_response(**payloads.for_edit(screen))
            else:
                await self.interaction.response.edit_message(**payloads.for_edit(screen))
        except DISCORD_FAULTS as error:
            raise Undelivered(error) from None

    async def ask(self, form: discord.ui.Modal) -> None:
        await self._settle()
        form.stop()  # as with buttons, the answer comes back through the router
        try:
            await self.interaction.response.send_modal(form)
        except DISCORD_FAULTS as error:
            raise Undelivered(error) from None

    async def acknowledge(self) -> bool:
        """Take a press without showing anything. False if Discord would not have it."""
        self._acknowledge()
        await self._settle()
        return self.interaction.response.is_done()

    async def fail(self, doing: str, error: BaseException) -> None:
        """The error boundary: whatever went wrong, the person is told in private."""
        if isinstance(error, Refusal):
            screen = refusals.refusal(error)
        else:
            faults.report(doing, error)
            if isinstance(error, Undelivered) and error.code in _PAST_ANSWERING:
                return
            screen = notices.FAULT_AFTER_COMMIT if self._committed else notices.FAULT
        await self.tell(screen)

    async def tell(self, screen: Screen) -> None:
        """A private notice that is not worth a log line if it is lost."""
        with suppress(Undelivered):
            await self.reply(screen)

    def close(self) -> None:
        self._timer.cancel()
        self.interaction.extras.clear()  # a cycle would keep the payload until the next collection

    async def _follow_up(self, screen: Screen, public: bool, *, placeholder: bool) -> int:
        interaction = self.interaction
        if placeholder:
            # While "thinking" stands, a follow-up fills it and is seen by whoever sees that.
            await interaction.edit_original_response(content="…")
        sent = await interaction.followup.send(
            **payloads.for_message(screen), ephemeral=not public, wait=True
        )
        if placeholder:
            await interaction.delete_original_response()
        return int(sent.id)

    def _acknowledge(self) -> None:
        if self._acknowledging is None:
            self._acknowledging = asyncio.create_task(self._promise(self.expected))

    async def _promise(self, kind: Answer) -> None:
        try:
            await self.interaction.response.defer(
                ephemeral=kind is Answer.PRIVATE, thinking=kind is not Answer.EDIT
            )
            self._promised = kind
        except DISCORD_FAULTS as error:
            faults.report("an acknowledgement", Undelivered(error))

    async def _settle(self) -> Answer | None:
        """Stop the clock, and return the promise that the next answer must keep."""
        self._timer.cancel()
        if self._acknowledging:
            await self._acknowledging
        promised, self._promised = self._promised, None
        return promised


def _visit(interaction: discord.Interaction) -> Visit:
    permissions, channel = interaction.permissions, interaction.channel
    return Visit(
        server=interaction.guild_id or 0,
        person=person(interaction.user),
        interaction=interaction.id,
        channel=interaction.channel_id or 0,
        parent=channel.parent_id if isinstance(channel, discord.Thread) else None,
        message=interaction.message.id if interaction.message else None,
        token=interaction.token,
        manager=permissions.manage_guild or permissions.administrator,
        # The public `roles` goes through the server cache, which is empty just after a start.
        roles=getattr(interaction.user, "_roles", ()),
    )
