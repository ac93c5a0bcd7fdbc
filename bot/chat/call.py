"""One interaction, from its arrival to its answer."""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import suppress
from enum import Enum, auto
from http import HTTPStatus
from typing import Any, Final, TypeVar, TypeVarTuple

import discord
from discord import InteractionResponseType as Response

from bot.casino.transaction import Transaction
from bot.chat.discord_clock import DiscordClock, host_time
from bot.chat.incoming import request_of, resolved_person
from bot.chat.locales import languages_of, writer_of
from bot.chat.payloads import PRIVATE_FLAG, Payload, message, modal, new_message, typed_fields
from bot.chat.transport import Transport
from bot.model.refusals import CannotAttach, Refusal
from bot.model.request import Person, Request
from bot.runtime import faults
from bot.runtime.faults import Undelivered
from bot.runtime.runner import Runner
from bot.screens import notices, refusal_text
from bot.screens.language import Language
from bot.screens.screen import Form, Screen, Tone
from bot.screens.steps import Step

T = TypeVar("T")
Ts = TypeVarTuple("Ts")

ACKNOWLEDGE_AFTER = 2.0
"""Discord allows 3 seconds for a first answer."""
DOUBT_SECONDS = 2.0
_PAST_ANSWERING = (None, faults.TOO_LATE, faults.ALREADY_ANSWERED, faults.TOKEN_UNUSABLE)


class Unanswerable(Exception):
    """Discord will take no answer to this interaction, so it is not acted on."""


class Answer(Enum):
    PRIVATE = auto()
    PUBLIC = auto()
    EDIT = auto()


class Call:
    """Runs use cases for an interaction and answers it, acknowledging first if they are slow."""

    def __init__(
        self, interaction: discord.Interaction, runner: Runner, transport: Transport, clock: DiscordClock
    ) -> None:
        self.interaction: Final = interaction
        self._runner, self._transport, self._clock, self._arrived_at = runner, transport, clock, host_time()
        self.look_up_languages()
        self.request: Final = request_of(interaction, writer_of(interaction, self.language))
        self._expected = Answer.EDIT if self.request.message else Answer.PRIVATE
        self._promised: Answer | None = None
        self._promising: asyncio.Task[bool] | None = None
        self._committed = self._answered = self._lost = False
        self.followed_up = False
        """Whether the reply is a second message, so that the token's original is another one."""
        self.other_amount: Step | None = None
        """What to offer, should the amount of a bet be refused."""
        age = clock.from_host(self._arrived_at) - self.request.at
        # Either the interaction is late or the host's clock is wrong, and only Discord can say which.
        self.in_doubt = abs(age) >= DOUBT_SECONDS or transport.banned
        delay = 0 if self.in_doubt else ACKNOWLEDGE_AFTER - max(age, 0)
        self._timer = asyncio.get_running_loop().call_later(delay, self._start_promising)

    @staticmethod
    def of(interaction: discord.Interaction) -> "Call":
        call: Call = interaction.extras["call"]
        return call

    @property
    def custom_id(self) -> str:
        """Of the button, menu or form."""
        return str(self._data["custom_id"])

    @property
    def _data(self) -> Mapping[str, Any]:
        return self.interaction.data or {}

    @property
    def typed_bet(self) -> tuple[str, str | None]:
        """The amount and the seed of a bet form that was sent in."""
        typed = dict(typed_fields(self._data))
        return typed.get("amount", ""), typed.get("seed") or None

    @property
    def picked(self) -> list[str]:
        """The values that were picked from a menu."""
        return list(self._data.get("values", ()))

    @property
    def picked_people(self) -> list[Person]:
        """From a menu of members."""
        return [resolved_person(self._data["resolved"], user) for user in self.picked]

    @property
    def largest_file(self) -> int:
        return self.interaction.filesize_limit

    @property
    def answered(self) -> bool:
        return self._answered

    @property
    def lost(self) -> bool:
        """Whether Discord would not even take an acknowledgement, so that nothing was done."""
        return self._lost and not self._committed

    def look_up_languages(self) -> None:
        """A command that may have changed a language does this again before it answers."""
        self.language, self.shared_language = languages_of(self._runner, self.interaction)

    def language_for(self, public: bool) -> Language:
        return self.shared_language if public else self.language

    def language_for_page(self, viewer: int) -> Language:
        """A list's pages turn in place for the member who asked for it, and others get a private copy."""
        return self.language_for(viewer == self.request.person.user and not self.request.private)

    def expect(self, answer: Answer) -> None:
        """Say which kind of answer to promise Discord, should the real one be slow."""
        self._expected = answer

    async def run(
        self, use_case: Callable[[Transaction, Request, *Ts], T], *arguments: *Ts, long: bool = False
    ) -> T:
        if self.in_doubt and not await self.acknowledge():
            raise Unanswerable

        def unless_lost(tx: Transaction) -> T:
            if self._lost:  # while it waited for the writer
                raise Unanswerable
            return use_case(tx, self.request, *arguments)

        result = await self._runner.run(unless_lost, long=long)
        self._committed = True
        return result

    async def read(self, use_case: Callable[[Transaction, Request, *Ts], T], *arguments: *Ts) -> T:
        return await self._runner.read(use_case, self.request, *arguments)

    async def reply(self, screen: Screen, *, public: bool = False) -> int | None:
        """Answer with a new message, and return its id."""
        try:
            return await self._reply(screen, public)
        except Undelivered as error:
            # Answers can often attach files without the permission, so only trying tells.
            if screen.file and error.status == HTTPStatus.FORBIDDEN:
                raise CannotAttach from None
            raise

    async def reply_with_file(self, screen: Screen, without: Screen, *, public: bool = False) -> None:
        """Answer with `screen`, or with `without` if Discord will not take the file."""
        with suppress(Undelivered):
            await self._reply(screen, public)
            return
        await self._reply(without, public)

    async def _reply(self, screen: Screen, public: bool) -> int | None:
        await self._get_ready(screen, Answer.PUBLIC if public else Answer.PRIVATE)
        if not self._answered:
            return await self._respond(Response.channel_message, new_message(screen, private=not public))
        # A promise is kept by an edit, which would ping nobody.
        if self._promised is (Answer.PUBLIC if public else Answer.PRIVATE) and not (public and screen.pings):
            return await self._keep_promise(message(screen))
        # While "thinking" stands, a follow-up fills it and is seen by whoever sees that.
        if in_the_way := self._promised in (Answer.PUBLIC, Answer.PRIVATE):
            await self._keep_promise(Payload({"content": "…"}))
        self.followed_up = True
        sent = await self._transport.follow_up(self.request.token, new_message(screen, private=not public))
        if in_the_way:
            await self._transport.delete_original(self.request.token)
        return sent

    async def edit(self, screen: Screen) -> None:
        """Answer by changing the message whose button was pressed."""
        await self._get_ready(screen, Answer.EDIT)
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
        if isinstance(error, Unanswerable):
            return
        if isinstance(error, Refusal):
            screen = refusal_text.refusal(self.language, error, self.other_amount)
        else:
            faults.report(doing, error)
            if isinstance(error, Undelivered) and error.code in _PAST_ANSWERING:
                return
            text = notices.FAULT_AFTER_COMMIT if self._committed else notices.FAULT
            screen = notices.notice(self.language, text, Tone.BAD)
        await self.tell(screen)

    async def notify(self, text: str) -> None:
        """`tell` one of the `notices`."""
        await self.tell(notices.notice(self.language, text))

    async def tell(self, screen: Screen) -> None:
        """A private notice that is not worth a log line if it is lost."""
        with suppress(Undelivered):
            await self.reply(screen)

    def close(self) -> None:
        self._timer.cancel()
        del self.interaction.extras["call"]  # or the two would hold each other until a garbage collection

    async def _respond(self, kind: Response, payload: Payload) -> int | None:
        made = await self._transport.respond(self.request, kind, payload)
        self._answered = True
        self._clock.learn(self.request.at, self._arrived_at)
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
            else:
                self._lost = True
            return False
        self._promised = kind
        return True

    async def _keep_promise(self, payload: Payload) -> int:
        edited = await self._transport.edit_original(self.request.token, payload)
        self._promised = None
        return edited

    async def _get_ready(self, screen: Screen, kind: Answer) -> None:
        if screen.file and not self._answered:  # the upload would count toward Discord's 3 seconds
            self.expect(kind)
            await self.acknowledge()
        await self._stop_the_clock()

    async def _stop_the_clock(self) -> None:
        self._timer.cancel()
        if self._promising:
            await self._promising
