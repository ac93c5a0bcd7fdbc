"""Edits that answer no interaction: shared tables, and hands that stood by themselves.

Edits sent side by side can land in any order. So each message has one task, which sends the newest
stored state, waits for Discord to take it, and goes round again if there is a newer one.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from functools import partial

from bot.casino.play import clocks, views
from bot.casino.play.views import View
from bot.chat.payloads import Payload, message
from bot.chat.transport import Transport
from bot.model.request import Posting
from bot.runtime import faults
from bot.runtime.faults import Undelivered
from bot.runtime.runner import Runner
from bot.screens.play.shared_table import table
from bot.screens.play.solo_hand import hand
from bot.screens.screen import Screen
from bot.store.rounds import KindName

log = logging.getLogger(__name__)

GAP_SECONDS = 0.5
"""Between edits of one message. It gathers a burst of presses, and keeps under Discord's rate limit."""
TOKEN_SECONDS = 14 * 60
QUICK_RETRIES = 60
SLOW_RETRY_SECONDS = 30


_SCREENS = {KindName.SOLO: hand, KindName.TABLE: table}


def round_screen(view: View) -> Screen:
    return _SCREENS[view.kind](view)


class Painter:
    def __init__(self, transport: Transport, runner: Runner) -> None:
        self._transport, self._runner = transport, runner
        self._behind: set[int] = set()
        self._notes: dict[int, Posting] = {}
        self.tasks: dict[int, asyncio.Task[None]] = {}

    def repaint(self, round_id: int) -> None:
        self._behind.add(round_id)
        if round_id not in self.tasks:
            self.tasks[round_id] = asyncio.create_task(self._keep_up(round_id))

    def note(self, round_id: int, posting: Posting) -> None:
        """Learn a message's id or a fresher token. Notes are stored together, to spare a commit each."""
        self._notes[round_id] = posting

    async def store_notes(self) -> None:
        notes, self._notes = self._notes, {}
        if notes:
            await self._runner.run(clocks.note_postings, notes)

    async def _keep_up(self, round_id: int) -> None:
        failures = 0
        try:
            while round_id in self._behind:
                self._behind.discard(round_id)
                try:
                    await self._paint(round_id)
                    failures = 0
                except Undelivered as error:
                    if not failures:
                        log.warning("Discord did not take an edit: %s", error)
                    failures += 1
                    self._behind.add(round_id)
                await asyncio.sleep(GAP_SECONDS if failures <= QUICK_RETRIES else SLOW_RETRY_SECONDS)
        except Exception as error:  # noqa: BLE001 - a background job's boundary
            faults.report("repainting a round", error)
        finally:
            self._behind.discard(round_id)
            del self.tasks[round_id]

    async def _paint(self, round_id: int) -> None:
        if (found := await self._runner.read(views.to_paint, round_id)) is None:
            return
        view, stored = found
        posting = max(self._notes.get(round_id, stored), stored, key=lambda each: each.token_at)
        await self._edit(posting, round_screen(view), view.now)
        if view.ended:
            await self._runner.run(views.painted, round_id)

    async def _edit(self, posting: Posting, screen: Screen, now: float) -> None:
        """Try each way to the message. If it is gone or shut, the round carries on unseen."""
        for edit in self._ways(posting, now):
            try:
                await edit(message(screen))
            except Undelivered as error:
                if error.passing:
                    raise
                log.debug("A message cannot be edited: %s", error)
            else:
                return

    def _ways(self, posting: Posting, now: float) -> Iterator[Callable[[Payload], Awaitable[object]]]:
        # The token needs no permission in the channel, but lasts only 15 minutes.
        if now - posting.token_at < TOKEN_SECONDS:
            yield partial(self._transport.edit_original, posting.token)
        if posting.message:
            yield partial(self._transport.edit_in_channel, posting.channel, posting.message)
