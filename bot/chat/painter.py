"""Edits that answer no interaction: shared tables, and hands that stood by themselves.

Edits sent side by side can land in any order. So each message has one task, which sends the newest
stored state, waits for Discord to take it, and goes round again if there is a newer one.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from functools import partial

from bot.casino import deadlines
from bot.casino import view as views
from bot.casino.runner import Casino
from bot.casino.view import View
from bot.chat import faults
from bot.chat.faults import Undelivered
from bot.chat.payloads import Payload, message
from bot.chat.wire import Wire
from bot.screens.hand import hand
from bot.screens.screen import Screen
from bot.screens.table import table
from bot.store.live import Posting

log = logging.getLogger(__name__)

GAP_SECONDS = 0.5
"""Between edits of one message. It gathers a burst of presses, and keeps under Discord's rate limit."""
TOKEN_SECONDS = 14 * 60
QUICK_RETRIES = 60
SLOW_RETRY_SECONDS = 30


class Painter:
    def __init__(self, wire: Wire, casino: Casino) -> None:
        self._wire, self._casino = wire, casino
        self._behind: set[int] = set()
        self._notes: dict[int, Posting] = {}
        self.tasks: dict[int, asyncio.Task[None]] = {}

    def screen(self, view: View) -> Screen:
        return table(view) if view.game.at_table else hand(view, self._casino.house.idle_seconds)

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
            await self._casino.run(deadlines.note_postings, notes)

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
        if (found := await self._casino.read(views.to_paint, round_id)) is None:
            return
        view, stored = found
        posting = max(self._notes.get(round_id, stored), stored, key=lambda each: each.token_at)
        await self._edit(posting, self.screen(view), view.now)
        if view.game.sheet.ended:
            await self._casino.run(views.painted, round_id)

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
            yield partial(self._wire.edit_original, posting.token)
        if posting.message:
            yield partial(self._wire.edit_in_channel, posting.channel, posting.message)
