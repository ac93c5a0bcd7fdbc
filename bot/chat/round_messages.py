"""Keeping a round's message up to date, and noting what it shows, which is what starts a clock.

A message goes by its sitting: the id of the first round that it showed. So the rounds that take it over in
turn share one lock and one queue, and an edit for an earlier round cannot land on a later one.
"""

import asyncio
import logging
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from http import HTTPStatus

from bot.casino.kinds import KINDS
from bot.casino.play import clocks, views
from bot.casino.play.views import View
from bot.casino.transaction import Outdated, Subject
from bot.chat.discord_clock import DiscordClock
from bot.chat.double_taps import DoubleTaps
from bot.chat.painter import Errand, Messages, Painter
from bot.chat.payloads import message, post
from bot.chat.transport import PATIENCE_SECONDS, Transport
from bot.model.request import Posting
from bot.runtime import faults
from bot.runtime.faults import Undelivered
from bot.runtime.runner import Runner
from bot.screens.contests.duel_table import duel_or_final
from bot.screens.contests.tournament_rounds import heat_hand
from bot.screens.language import Language, language
from bot.screens.play.shared_table import table
from bot.screens.play.solo_hand import hand
from bot.screens.screen import Screen
from bot.store.encoding import round_name
from bot.store.pending import Shown
from bot.store.rounds import RoundKind, State

log = logging.getLogger(__name__)

TOKEN_SECONDS = 14 * 60
_DRIFT_SECONDS = 2
"""A clock starts a little after it was drawn. A countdown that is off by less than this is left as it is."""

_DEADLINES = ("deadline", "choices_due")

_SCREENS = {
    RoundKind.SOLO: hand,
    RoundKind.TABLE: table,
    RoundKind.HEAT: heat_hand,
    RoundKind.FINAL: duel_or_final,
}


def round_screen(view: View, players: Language | None = None) -> Screen:
    """A round keeps the language that it opened in, but a solo hand's answers follow its player."""
    lang = players if players and not view.shared else language(view.language, view.settings.symbol)
    return _SCREENS[view.kind](lang, view)


def _message(sitting: int) -> Outdated:
    return Outdated(Subject.ROUND, sitting)


class RoundMessages(Messages):
    gaps = 1

    def __init__(
        self, painter: Painter, transport: Transport, runner: Runner, clock: DiscordClock, taps: DoubleTaps
    ) -> None:
        super().__init__(transport, runner)
        self._painter, self._clock, self._taps = painter, clock, taps
        self._on_show: dict[int, View] = {}
        """What each shared message shows."""
        self._refused: set[int] = set()
        """Messages whose last edit was refused, and which a fresh token may reach."""
        self._watchers: dict[int, asyncio.Future[bool]] = {}
        self.left_behind: deque[int] = deque(maxlen=100)
        """Messages that a table has moved on from. A press on one may still be on its way."""
        # What has been shown, and where, is stored in batches to spare a commit each.
        self._shown: dict[int, Shown] = {}
        self._postings: dict[int, Posting] = {}

    def screen(self, view: View, players: Language | None = None) -> Screen:
        # Players' devices count down to a table's deadlines, and their clocks are not the host's.
        return round_screen(view.on_clock(self._clock.from_host) if view.shared else view, players)

    def lock(self, sitting: int) -> asyncio.Lock:
        """For an answer to hold while it edits the round's message."""
        message = _message(sitting)
        # While the painter's requests stall, answers are the only way to show the round, so they do not wait.
        return asyncio.Lock() if self._painter.is_failing(message) else self._painter.lock(message)

    def check(self, sitting: int) -> None:
        """Edit a round's message even if nothing has changed."""
        self._on_show.pop(sitting, None)
        self._painter.try_again(_message(sitting))

    async def reaches(self, sitting: int) -> bool:
        """Whether a round's message can still be edited. The only way to know is to try."""
        outcome = self._watchers.setdefault(sitting, asyncio.get_running_loop().create_future())
        self.check(sitting)
        await asyncio.wait([outcome], timeout=PATIENCE_SECONDS)
        self._watchers.pop(sitting, None)
        return outcome.done() and outcome.result()

    @asynccontextmanager
    async def moving(self, sitting: int) -> AsyncIterator[None]:
        """Around an answer that shows a table in a new message. The old one is then deleted."""
        async with self.lock(sitting):
            await self.store_notes()
            found = await self._runner.read(views.to_paint, sitting)
            yield
            if found is None or (old := found[1]).message is None:
                return
            self.left_behind.append(old.message)
            await self.store_notes()
        if old.token and not old.follow_up:
            with suppress(Undelivered):  # its buttons still lead to the table
                await self._transport.delete_original(old.token)

    def note_shown(self, view: View) -> None:
        """Discord has taken this view, so its clock can start."""
        if view.shared:
            self._on_show[view.sitting] = view
        if view.ended:
            self._shown.pop(view.id, None)
            if not view.shared:
                self._forget(view.sitting)
        elif view.id not in self._shown or self._shown[view.id].progress <= view.progress:
            self._shown[view.id] = view.shown

    def note_answer(self, view: View, posting: Posting) -> None:
        """An answer has shown this view."""
        self.note_shown(view)
        if not view.ended:
            self._postings[view.sitting] = posting
        if view.shared:  # the round may have moved on, or have ended and need crossing off
            self._painter.show(_message(view.sitting))

    def note_token(self, sitting: int, posting: Posting) -> None:
        """A press was only acknowledged. Its token can edit the message for the next 15 minutes."""
        if posting.message in self.left_behind:
            return
        self._postings[sitting] = posting
        if sitting in self._refused:
            self._painter.show(_message(sitting))

    async def store_notes(self) -> None:
        """Notes are dropped only once they are stored, so that a failed commit loses none."""
        shown, postings = dict(self._shown), dict(self._postings)
        if shown or postings:
            await self._runner.run(clocks.note, shown, postings)
            self._shown = {key: note for key, note in self._shown.items() if note is not shown.get(key)}
            self._postings = {key: at for key, at in self._postings.items() if at is not postings.get(key)}

    async def draw(self, round_id: int) -> Errand | None:
        noted = self._postings.get(round_id)
        if (found := await self._runner.read(views.to_paint, round_id)) is None:
            self._forget(round_id)
            return None
        view, posting = found[0], noted or found[1]
        if view.sitting != round_id:  # a use case may name any of the message's rounds
            self._painter.show(_message(view.sitting))
            return None
        if round_id in self._on_show and _looks_alike(self._on_show[round_id], view):
            self._taps.painted(round_id, at=0)  # no new buttons will go out, so no guard starts again
            await self._done(view, reached=True)
            return None
        return Errand(posting.channel, partial(self._paint, view, posting))

    async def _paint(self, view: View, posting: Posting) -> None:
        by_house = KINDS[view.kind].run_by_house
        self._on_show.pop(view.sitting, None)  # a request that fails may have arrived all the same
        self._taps.painted(view.sitting, self._clock.now())
        try:
            edited = await self._send(view._replace(places=self._transport.places(posting.channel)), posting)
        except Undelivered as error:
            if view.shared and not error.passing:
                await self._runner.run(clocks.refused, view.id)
            if error.passing or (by_house and posting.message is None and not view.ended):
                raise
            await self._not_reached(view, posting, error)
            return
        self._refused.discard(view.sitting)
        self.note_shown(view)
        if posting.message is None and self._is_newest(view.sitting, posting):
            self._postings[view.sitting] = posting._replace(message=edited)
        await self._done(view, reached=True)

    async def _not_reached(self, view: View, posting: Posting, error: Undelivered) -> None:
        gone = not posting.private and (error.code in faults.GONE or posting.message is None)
        if not self._is_newest(view.sitting, posting):  # a press has brought a new token meanwhile
            self._painter.show(_message(view.sitting))
            return
        if not gone:
            if view.sitting not in self._refused and not posting.private:
                log.warning("Discord did not take an edit of round %s: %s", round_name(view.id), error)
            self._refused.add(view.sitting)
        elif posting.message and view.sitting not in self._watchers:  # a watcher will post it again
            self._shown.pop(view.id, None)
            await self._runner.run(clocks.message_gone, view.id, posting.message)
            if KINDS[view.kind].run_by_house and view.finished:
                return  # its result is posted again first
        await self._done(view, reached=False)

    async def _done(self, view: View, *, reached: bool) -> None:
        if watcher := self._watchers.pop(view.sitting, None):
            watcher.set_result(reached)
        if view.ended:
            self._forget(view.sitting)
            await self._runner.run(views.painted, view.id)
        elif reached:
            self._shown.setdefault(view.id, view.shown)

    def _forget(self, sitting: int) -> None:
        self._on_show.pop(sitting, None)
        self._refused.discard(sitting)

    def _is_newest(self, sitting: int, posting: Posting) -> bool:
        return self._postings.get(sitting, posting) == posting

    async def _send(self, view: View, posting: Posting) -> int:
        """Try each way to the message, and return its id."""
        screen = self.screen(view)
        if not posting.message and KINDS[view.kind].run_by_house and view.state is not State.CLOSED:
            return await self._transport.post_in_channel(
                posting.channel, post(screen, "round", view.sitting, posting.token_at)
            )
        # The token needs no permission in the channel, but lasts only 15 minutes.
        if posting.token and self._clock.now() - posting.token_at < TOKEN_SECONDS:
            try:
                if posting.follow_up and posting.message:
                    return await self._transport.edit_follow_up(
                        posting.token, posting.message, message(screen)
                    )
                return await self._transport.edit_original(posting.token, message(screen))
            except Undelivered as error:
                if error.passing or not posting.message or posting.private:
                    raise
        if not posting.message or posting.private:
            raise Undelivered("the round has no message that can be edited", HTTPStatus.NOT_FOUND)
        await self._transport.edit_in_channel(posting.channel, posting.message, message(screen))
        return posting.message


def _looks_alike(shown: View, view: View) -> bool:
    if any(
        abs((getattr(shown, due) or 0) - (getattr(view, due) or 0)) > _DRIFT_SECONDS for due in _DEADLINES
    ):
        return view.ended and shown.ended
    unseen = (*_DEADLINES, "now", "effect", "places", "before")
    return shown._replace(**{name: getattr(view, name) for name in unseen}) == view
