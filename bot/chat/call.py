"""One interaction, from its arrival to its answer."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from enum import Enum, auto
from typing import Final, TypeVar, TypeVarTuple

import discord
from discord import InteractionResponseType as Response

from bot.casino.transaction import Transaction
from bot.chat.payloads import PRIVATE_FLAG, Payload, message, modal, typed_fields
from bot.chat.transport import Transport
from bot.model.refusals import CannotAttach, Refusal
from bot.model.request import Person, Request
from bot.runtime import faults
from bot.runtime.faults import Undelivered
from bot.runtime.runner import Runner
from bot.screens import notices, refusal_text
from bot.screens.screen import Form, Screen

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

    def __init__(self, interaction: discord.Interaction, runner: Runner, transport: Transport) -> None:
        self.interaction: Final = interaction
        self.request: Final = _request(interaction)
        self._runner, self._transport = runner, transport
        self._expected = Answer.EDIT if interaction.message else Answer.PRIVATE
        self._promised: Answer | None = None
        self._promising: asyncio.Task[bool] | None = None
        self._committed = self._answered = False
        self._timer = asyncio.get_running_loop().call_later(ACKNOWLEDGE_AFTER, self._start_promising)
        interaction.extras["call"] = self

    @staticmethod
    def of(interaction: discord.Interaction) -> "Call":
        call: Call = interaction.extras["call"]
        return call

    @property
    def may_attach(self) -> bool:
        return self.interaction.app_permissions.attach_files

    @property
    def typed(self) -> dict[str, str]:
        """The fields of the form that was sent in."""
        return dict(typed_fields(self.interaction.data))

    def expect(self, answer: Answer) -> None:
        """Say which kind of answer to promise Discord, should the real one be slow."""
        self._expected = answer

    def require_files(self) -> None:
        if not self.may_attach:
            raise CannotAttach

    async def run(
        self, use_case: Callable[[Transaction, Request, *Ts], T], *arguments: *Ts, long: bool = False
    ) -> T:
        result = await self._runner.run(use_case, self.request, *arguments, long=long)
        self._committed = True
        return result

    async def read(self, use_case: Callable[[Transaction, Request, *Ts], T], *arguments: *Ts) -> T:
        return await self._runner.read(use_case, self.request, *arguments)

    async def reply(self, screen: Screen, *, public: bool = False) -> int | None:
        """Answer with a new message, and return its id."""
        await self._stop_the_clock()
        if not self._answered:
            return await self._respond(Response.channel_message, message(screen, private=not public))
        if self._promised is (Answer.PUBLIC if public else Answer.PRIVATE):
            return await self._keep_promise(message(screen))
        # While "thinking" stands, a follow-up fills it and is seen by whoever sees that.
        if in_the_way := self._promised in (Answer.PUBLIC, Answer.PRIVATE):
            await self._keep_promise(Payload({"content": "…"}))
        sent = await self._transport.follow_up(self.interaction.token, message(screen, private=not public))
        if in_the_way:
            await self._transport.delete_original(self.interaction)
        return sent

    async def edit(self, screen: Screen) -> None:
        """Answer by changing the message whose button was pressed."""
        await self._stop_the_clock()
        if self._answered:
            await self._keep_promise(message(screen))
        else:
            await self._respond(Response.message_update, message(screen))

    async def ask(self, form: Form) -> None:
        """Open a form. What is typed into it comes back through the router, like a press."""
        await self._stop_the_clock()
        await self._respond(Response.modal, modal(form))

    async def acknowledge(self) -> bool:
        """Take a press without showing anything. False if Discord would not have it."""
        self._timer.cancel()
        return await self._start_promising()

    async def fail(self, doing: str, error: BaseException) -> None:
        """The error boundary: whatever went wrong, the person is told in private."""
        if isinstance(error, Refusal):
            screen = refusal_text.refusal(error)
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

    async def _respond(self, kind: Response, payload: Payload) -> int | None:
        made = await self._transport.respond(self.interaction, kind, payload)
        self._answered = True
        return made

    def _start_promising(self) -> asyncio.Task[bool]:
        self._promising = self._promising or asyncio.create_task(self._promise(self._expected))
        return self._promising

    async def _promise(self, kind: Answer) -> bool:
        """Tell Discord that an answer of this kind is coming."""
        later = Response.deferred_message_update if kind is Answer.EDIT else Response.deferred_channel_message
        try:
            await self._respond(later, Payload({"flags": PRIVATE_FLAG} if kind is Answer.PRIVATE else {}))
        except Undelivered as error:
            faults.report("a press or a slow command", error)
            if error.code == faults.ALREADY_ANSWERED:  # as when a first try arrived, and its reply was lost
                self._answered, self._promised = True, kind
            return False
        self._promised = kind
        return True

    async def _keep_promise(self, payload: Payload) -> int:
        edited = await self._transport.edit_original(self.interaction.token, payload)
        self._promised = None
        return edited

    async def _stop_the_clock(self) -> None:
        self._timer.cancel()
        if self._promising:
            await self._promising


def _request(interaction: discord.Interaction) -> Request:
    permissions, channel = interaction.permissions, interaction.channel
    return Request(
        server=interaction.guild_id or 0,
        person=person(interaction.user),
        interaction=interaction.id,
        channel=interaction.channel_id or 0,
        parent=channel.parent_id if isinstance(channel, discord.Thread) else None,
        message=interaction.message.id if interaction.message else None,
        token=interaction.token,
        manager=permissions.manage_guild or permissions.administrator,
        # The public `roles` needs the server's cache, which a server that added only the commands never has.
        roles=getattr(interaction.user, "_roles", ()),
    )
