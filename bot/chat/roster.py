"""Keeping those who have left a server off its boards, with no privileged intent."""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from functools import partial
from typing import NamedTuple, TypeAlias

import discord

from bot.casino.players import members, standings
from bot.chat.call import Answer, Call
from bot.chat.names import Names
from bot.chat.payloads import message
from bot.chat.transport import Transport
from bot.model.request import HOST, Request
from bot.runtime import faults
from bot.runtime.faults import Undelivered
from bot.runtime.runner import Runner
from bot.screens.language import Language
from bot.screens.screen import Screen
from bot.store.connection import StorageError

log = logging.getLogger(__name__)

MOST_CORRECTIONS = 5
"""Of one answer. Each brings new people onto the page, who may have left too."""
REST_SECONDS = 600
"""After a look-up fails, as refused requests count toward a ban of the host."""


class Listing(NamedTuple):
    """A page of a board."""

    screen: Screen
    users: Collection[int]
    unnamed: Collection[int] = ()
    """Those whose wallets an import made, so that only Discord has their names."""


Draw: TypeAlias = Callable[[Language], Awaitable[Listing]]


class Roster:
    def __init__(self, client: discord.Client, transport: Transport, runner: Runner, names: Names) -> None:
        self._client, self._transport, self._runner, self._names = client, transport, runner, names
        self._leavers: set[tuple[int, int]] = set()
        """A copy of what is stored, so that a press costs no query."""
        self._locks: defaultdict[int, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._resting_until: dict[int, float] = {}
        self._last_call: dict[int | None, Call] = {}
        """By message, so that a correction does not undo a later turn of the page."""

    async def load(self) -> None:
        self._leavers = await self._runner.read(members.leavers)

    async def note_present(self, call: Call) -> None:
        """For each command and press."""
        if (key := (call.request.server, call.request.person.user)) in self._leavers:
            with suppress(StorageError):  # the command itself will meet the fault, and say so
                await self._runner.run(members.note_return, call.request)
                self._leavers.discard(key)

    async def show(self, call: Call, draw: Draw) -> None:
        """Answer with a board at once, and correct it once Discord has said who is who, and who is here."""
        # No wait comes first: only an answer of the kind that was promised can be corrected afterwards.
        _, settings = self._runner.language_settings(call.request.server, call.request.person.user)
        await self._reply(call, draw, public=call.request.may_play_here(settings))

    async def turn(self, call: Call, draw: Draw, viewer: int) -> None:
        """As `show`, for a button under a board. Anyone but the member who asked gets a copy of their own."""
        if viewer != call.request.person.user:
            await self._reply(call, draw, public=False)
            return
        lang, shown_in = call.language_for_page(viewer), call.request.message
        self._last_call.pop(shown_in, None)
        listing = await draw(lang)
        await call.edit(listing.screen)
        await self._correct(call, partial(draw, lang), listing, shown_in)

    async def find_leavers(self, server: int, users: Collection[int]) -> bool:
        """Ask afresh about people whom a post is about to name. Returns whether any has left."""
        present = await self._ask(server, list(users)) if self._client.get_guild(server) else {}
        if gone := {user: False for user, here in present.items() if not here}:
            await self._runner.run(
                members.note_look_ups, Request(server, HOST, 0, self._runner.house.clock()), gone
            )
            self._leavers.update((server, user) for user in gone)
        return bool(gone)

    async def _reply(self, call: Call, draw: Draw, public: bool) -> None:
        call.expect(Answer.PUBLIC if public else Answer.PRIVATE)
        lang = call.language_for(public)
        listing = await draw(lang)
        shown_in = await call.reply(listing.screen, public=public)
        await self._correct(call, partial(draw, lang), listing, shown_in)

    async def _correct(
        self, call: Call, redraw: Callable[[], Awaitable[Listing]], listing: Listing, shown_in: int | None
    ) -> None:
        self._last_call[shown_in] = call
        try:
            for number in range(MOST_CORRECTIONS):
                named = await self._learn_names(call, listing.unnamed)
                if not (await self._look_up(call, listing.users, with_leavers=number == 0) or named):
                    return
                shown, listing = listing, await redraw()
                if self._last_call.get(shown_in) is not call or listing == shown:
                    return
                await self._transport.edit_original(call.request.token, message(listing.screen))
        except (Undelivered, StorageError) as error:  # the answer stands, and the next one tries again
            faults.report("correcting a board", error)
        finally:
            if self._last_call.get(shown_in) is call:
                del self._last_call[shown_in]

    async def _learn_names(self, call: Call, users: Collection[int]) -> bool:
        """Whether any was found. Whoever is found in the server needs no second look-up."""
        server = call.request.server
        if found := await self._names.find(server, users):
            learnt = {user: each.name for user, each in found.items()}
            present = {user: True for user, each in found.items() if each.is_member}
            await self._runner.run(standings.learn_names, server, learnt)
            await self._runner.run(members.note_look_ups, call.request, present)
        return bool(found)

    async def _look_up(self, call: Call, users: Collection[int], with_leavers: bool) -> bool:
        """Whether the board may have changed."""
        server = call.request.server
        if self._client.get_guild(server) is None:  # it added only the commands, so Discord would not say
            return False
        async with self._locks[server]:
            present = await self._ask(server, await call.read(members.to_look_up, users, with_leavers))
            came_back = any(here and (server, user) in self._leavers for user, here in present.items())
            if present:
                await self._runner.run(members.note_look_ups, call.request, present)
            for user, here in present.items():
                (self._leavers.discard if here else self._leavers.add)((server, user))
        return came_back or any((server, user) in self._leavers for user in users)

    async def _ask(self, server: int, users: list[int]) -> dict[int, bool]:
        present: dict[int, bool] = {}
        if time.monotonic() >= self._resting_until.get(server, 0):
            try:
                for user in users:
                    present[user] = await self._transport.member_name(server, user) is not None
            except Undelivered as error:
                log.warning("Discord would not say who is in server %d: %s", server, error)
                self._resting_until[server] = time.monotonic() + REST_SECONDS
        return present
