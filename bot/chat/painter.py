"""Edits that answer no interaction: shared tables, and hands that stood by themselves.

Edits sent side by side can land in any order. So each message has one task, which sends the newest
stored state, waits for Discord to take it, and goes round again if there is a newer one.
"""

import asyncio
import logging
from http import HTTPStatus

from bot.casino.kinds import KINDS
from bot.casino.play import clocks, views
from bot.casino.play.views import View
from bot.chat.discord_clock import DiscordClock
from bot.chat.double_taps import DoubleTaps
from bot.chat.payloads import message, post
from bot.chat.transport import PATIENCE_SECONDS, Transport
from bot.model.request import Posting
from bot.runtime import faults
from bot.runtime.faults import Undelivered
from bot.runtime.runner import Runner
from bot.screens.contests.tournament_rounds import final_table, heat_hand
from bot.screens.language import Language, language
from bot.screens.play.shared_table import table
from bot.screens.play.solo_hand import hand
from bot.screens.screen import Screen
from bot.store.encoding import round_name
from bot.store.pending import Shown
from bot.store.rounds import RoundKind, State

log = logging.getLogger(__name__)

GAP_SECONDS = 0.5
"""Between edits of one message. It gathers a burst of presses, and keeps under Discord's rate limit."""
TOKEN_SECONDS = 14 * 60
_LONGEST_PAUSE = 16
"""Between tries of an edit that keeps failing, in gaps."""


_SCREENS = {
    RoundKind.SOLO: hand,
    RoundKind.TABLE: table,
    RoundKind.HEAT: heat_hand,
    RoundKind.FINAL: final_table,
}


def round_screen(view: View, players: Language | None = None) -> Screen:
    """A round keeps the language that it opened in, but a solo hand's answers follow its player."""
    lang = players if players and not view.shared else language(view.language, view.settings.symbol)
    return _SCREENS[view.kind](lang, view)


class Painter:
    def __init__(self, transport: Transport, runner: Runner, clock: DiscordClock, taps: DoubleTaps) -> None:
        self._transport, self._runner, self._clock = transport, runner, clock
        self._taps = taps
        self.tasks: dict[int, asyncio.Task[None]] = {}
        self._behind: set[int] = set()
        self._failing: set[int] = set()
        self._refused: set[int] = set()
        """Tables whose last edit was refused, and which a fresh token may reach."""
        self._watchers: dict[int, asyncio.Future[bool]] = {}
        # What has been shown, and where, is stored in batches to spare a commit each.
        self._shown: dict[int, Shown] = {}
        self._postings: dict[int, Posting] = {}

    def screen(self, view: View, players: Language | None = None) -> Screen:
        # Players' devices count down to a table's deadlines, and their clocks are not the host's.
        return round_screen(view.on_clock(self._clock.from_host) if view.shared else view, players)

    def repaint(self, round_id: int) -> None:
        self._behind.add(round_id)
        if round_id not in self.tasks:
            self.tasks[round_id] = asyncio.create_task(self._keep_up(round_id))

    def is_failing(self, round_id: int) -> bool:
        return round_id in self._failing

    async def reaches(self, round_id: int) -> bool:
        """Whether a round's message can still be edited. The only way to know is to try."""
        outcome = self._watchers.setdefault(round_id, asyncio.get_running_loop().create_future())
        self.repaint(round_id)
        await asyncio.wait([outcome], timeout=PATIENCE_SECONDS)
        self._watchers.pop(round_id, None)
        return outcome.done() and outcome.result()

    def note_shown(self, view: View) -> None:
        """Discord has taken this view, so its clock can start."""
        if view.ended:
            self._shown.pop(view.id, None)
            self._refused.discard(view.id)
            if view.id not in self.tasks:  # or its last edit would be logged as a new fault
                self._failing.discard(view.id)
        elif view.id not in self._shown or self._shown[view.id].progress <= view.progress:
            self._shown[view.id] = view.shown

    def note_posting(self, round_id: int, posting: Posting) -> None:
        """Learn a message's id or a fresher token."""
        self._postings[round_id] = posting
        if round_id in self._refused:
            self.repaint(round_id)

    async def store_notes(self) -> None:
        """Notes are dropped only once they are stored, so that a failed commit loses none."""
        shown, postings = dict(self._shown), dict(self._postings)
        if shown or postings:
            await self._runner.run(clocks.note, shown, postings)
            self._shown = {key: note for key, note in self._shown.items() if note is not shown.get(key)}
            self._postings = {key: at for key, at in self._postings.items() if at is not postings.get(key)}

    async def _keep_up(self, round_id: int) -> None:
        pause = 1
        try:
            while round_id in self._behind:
                self._behind.discard(round_id)
                try:
                    await self._paint(round_id)
                    pause = 1
                except Undelivered as error:
                    self._report(round_id, error)
                    self._behind.add(round_id)
                    pause = min(2 * pause, _LONGEST_PAUSE)
                await asyncio.sleep(pause * GAP_SECONDS)
        except Exception as error:  # noqa: BLE001 - a background job's boundary
            faults.report("repainting a round", error)
        finally:
            self._behind.discard(round_id)
            del self.tasks[round_id]

    async def _paint(self, round_id: int) -> None:
        """Raises `Undelivered` if another try may work."""
        noted, pressers = self._postings.get(round_id), self._taps.awaiting(round_id)
        self._refused.discard(round_id)
        if (found := await self._runner.read(views.to_paint, round_id)) is None:
            self._failing.discard(round_id)
            return
        view, posting = found[0], noted or found[1]
        view = view._replace(places=self._transport.places(posting.channel))
        gone, by_house = False, KINDS[view.kind].run_by_house
        try:
            edited = await self._send(view, posting)
        except Undelivered as error:
            if error.passing or (by_house and posting.message is None and not view.ended):
                raise
            gone = error.code in faults.GONE or posting.message is None
            if not gone:
                self._report(round_id, error)
                if view.shared and not view.ended:
                    self._await_token(round_id, posting)
            reached = False
        else:
            reached = True
            self._failing.discard(round_id)
            self.note_shown(view)
            self._taps.painted(pressers, self._clock.now())
            if posting.message is None and self._postings.get(round_id, posting) == posting:
                self._postings[round_id] = posting._replace(message=edited)

        if watcher := self._watchers.pop(round_id, None):
            watcher.set_result(reached)  # whoever asked will post it again
        elif gone and posting.message and self._postings.get(round_id, posting) == posting:
            self._shown.pop(round_id, None)
            await self._runner.run(clocks.message_gone, round_id, posting.message)
            if by_house and view.finished:
                return  # its result is posted again first
        if view.ended:
            self._failing.discard(round_id)
            await self._runner.run(views.painted, round_id)

    async def _send(self, view: View, posting: Posting) -> int:
        """Try each way to the message, and return its id."""
        screen = self.screen(view)
        if not posting.message and KINDS[view.kind].run_by_house and view.state is not State.CLOSED:
            if posting.token_at:  # it has been posted before, and its players were called then
                screen = screen._replace(pings=())
            return await self._transport.post_in_channel(
                posting.channel, post(screen, f"{view.id:x}-{posting.token_at:x}")
            )
        # The token needs no permission in the channel, but lasts only 15 minutes.
        if posting.token and self._clock.now() - posting.token_at < TOKEN_SECONDS:
            try:
                return await self._transport.edit_original(posting.token, message(screen))
            except Undelivered as error:
                if error.passing or not posting.message:
                    raise
        if not posting.message:
            raise Undelivered("the round has no message", HTTPStatus.NOT_FOUND)
        await self._transport.edit_in_channel(posting.channel, posting.message, message(screen))
        return posting.message

    def _await_token(self, round_id: int, tried: Posting) -> None:
        """A press is painted before it is acknowledged, and only then does its token work."""
        self._refused.add(round_id)
        if self._postings.get(round_id, tried) != tried:
            self._behind.add(round_id)

    def _report(self, round_id: int, error: Undelivered) -> None:
        """Once for each round, until an edit gets through."""
        if round_id not in self._failing:
            log.warning("Discord did not take an edit of round %s: %s", round_name(round_id), error)
        self._failing.add(round_id)
