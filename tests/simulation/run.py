"""One seeded run: batches of actions through the real casino, each followed in the model."""

import asyncio
from collections import deque
from random import Random
from unittest.mock import patch

from bot.casino import agenda
from bot.casino.play import clocks, grades, views
from bot.casino.transaction import House, Subject
from bot.model.refusals import Refusal
from bot.runtime.runner import Runner
from bot.store import database, rounds
from bot.store.timers import Timer, Work
from tests.simulation import drawing, faults, inspection
from tests.simulation.crowd import Action, Crowd
from tests.simulation.expectations import EXPECTATIONS
from tests.simulation.habits import MIXES
from tests.simulation.model.books import DAY, Books
from tests.support.club import Clock, with_game

_BATCH_SIZES = [1, 2, 3, 4, 5, 6, 8, 10] * 20 + [database.BATCH + 10]
_JUMPS = [21, 21, 21, 31, 31, 31, 121, 121, 1000, DAY, DAY, 31 * DAY, -5, -5, -60, -60, -DAY]


class Failure(AssertionError):
    """Says how to repeat the run. Its cause is what went wrong."""


async def simulate(path, seed, actions, mix="everything"):
    """How often each kind of thing happened."""
    run = _Run(path, seed, mix)
    try:
        with patch.object(database, "commit", run.disk.commit):
            await run.play(actions)
    except Exception as error:
        raise Failure(
            f"Seed {seed} failed after {run.tally['actions']} actions: {error!r}\n"
            + "".join(f"  {action!r}\n" for action in run.trail)
            + f"Repeat it with: python -m tests.simulation --seed {seed} --actions {actions} --mix {mix}"
        ) from error
    return run.tally


class _Run:
    def __init__(self, path, seed, mix):
        self.path, self.clock, self.disk = path, Clock(), faults.Disk()
        self.random, self.entropy = Random(seed), Random(f"entropy {seed}").randbytes
        self.books = Books(self.clock)
        self.crowd = Crowd(self.books, self.random, MIXES[mix])
        self.tally, self.trail = self.books.tally, deque(maxlen=5)
        self.runner, self.to_paint = None, set()

    async def play(self, actions):
        while self.tally["actions"] < actions:
            async with database.Database(self.path) as opened:
                await self._start(opened)
                await self._stay_up(min(actions, self.tally["actions"] + self.random.randint(1, 600)))
        async with database.Database(self.path) as opened:
            await self._start(opened)
            await self._close()
        self.tally["commits"] = self.disk.commits

    async def _start(self, opened):
        """Only the file outlasts a restart: the coach's tables and the edits that were due do not."""
        self.runner = Runner(House(clock=self.clock, entropy=self.entropy), opened, self._show)
        self.to_paint.clear()
        self._advance(self.random.choice([1, 15, 600]))
        await self._together([Action(clocks.reopen)])
        self.tally["restart"] += 1

    def _show(self, message):
        if message.subject is Subject.ROUND:
            self.to_paint.add(message.number)

    async def _stay_up(self, until):
        while self.tally["actions"] < until:
            self._pass_time()
            chores = await self._inspect()
            if self.crowd.chance(0.03):
                await self.runner.read(drawing.draw_lists, self.crowd.request()._replace(manager=True))
                chores += await self._grading()
            size = min(self.random.choice(_BATCH_SIZES), until - self.tally["actions"])
            batch = [self.crowd.next_action() for _ in range(size)] + chores + self._mishaps()
            self.random.shuffle(batch)
            self.tally["actions"] += size
            await self._together(batch)
            self.disk.mishaps = []
            self.crowd.notice_rounds()

    async def _close(self):
        await self.runner.read(inspection.check_audit, self.books)
        while self.books.open:
            self._advance(DAY)
            await self._together(await self._inspect())
        while grading := await self._grading():
            await self._together(grading)
        await self._inspect()
        for check in (inspection.check_records, inspection.check_audit):
            await self.runner.read(check, self.books)

    def _pass_time(self):
        if self.crowd.chance(0.03):
            seconds = self.random.choice(_JUMPS)
            self.tally["clock jump forward" if seconds > 0 else "clock jump back"] += 1
        else:
            seconds = self.random.choice([0, 0.25, 0.5, 1, 2])
        self._advance(seconds)
        if self.crowd.chance(0.002):
            self.clock.now += 365 * DAY
            self.tally["host's clock a year ahead"] += 1
        elif self.crowd.chance(0.1):
            self.clock.now = self.books.discord_now

    def _advance(self, seconds):
        """Only the host's clock ever goes back."""
        self.clock.now += seconds
        self.books.discord_now += max(seconds, 0)

    def _arrives(self, waiting):
        """Some rounds are never shown, and any picture may be a while on its way."""
        return waiting.id % 23 and self.crowd.chance(0.8)

    async def _inspect(self):
        """Check the books and the messages. Returns what the bot's background jobs would now do."""

        def look(tx):
            due, ended = (
                inspection.check_books(tx, self.books),
                inspection.paint(tx, self.books, self.to_paint),
            )
            return due, ended, inspection.draw_unseen(tx, self.books, self._arrives)

        due, ended, shown = await self.runner.read(look)
        self.to_paint.clear()
        return [
            *[Action(clocks.note, (shown, {}))] * bool(shown),
            *(Action(agenda.do, (Timer(Work.TURN, round_id, self.clock.now),)) for round_id in due),
            *(Action(views.painted, (round_id,)) for round_id in ended),
        ]

    async def _grading(self):
        """The next step of late grading. With none left, the stats must be whole."""
        if not (variants := await self.runner.read(grades.awaited_variants)):
            await self.runner.read(inspection.check_stats, self.books)
            return []
        self.runner.house.values.update({variant: drawing.solved(variant) for variant in variants})
        return [Action(grades.catch_up)]

    def _mishaps(self):
        if not self.crowd.chance(0.08):
            return []
        if self.crowd.chance(0.5):
            mishap = self.random.choice(["failed commit", "transaction lost at the commit"])
            self.disk.mishaps = self.random.choice([[mishap], [mishap], [None, mishap]])
            return []
        crash = Action(faults.crash_half_way, (self.crowd.request(),))
        return [self.random.choice([crash, Action(faults.lose_transaction)])]

    async def _together(self, batch):
        """The writer takes actions in the order that they were queued, so the model can too."""
        newest_rows = {}

        def act(tx, index):
            answer = with_game(tx, batch[index].use_case, *batch[index].arguments)
            newest_rows[index] = rounds.find(tx.db, *tx.db.execute("SELECT max(id) FROM rounds").fetchone())
            return answer

        running = (self.runner.run(act, index, long=each.long) for index, each in enumerate(batch))
        for index, answer in enumerate(await asyncio.gather(*running, return_exceptions=True)):
            action, self.books.newest_row = batch[index], newest_rows.get(index)
            self.trail.append(action)
            if faults.explains(answer, action.use_case):
                self.tally[f"undone by: {answer}"] += 1
            elif isinstance(answer, Exception) and not isinstance(answer, Refusal):
                raise answer
            else:
                self._follow(action, answer)

    def _follow(self, action, answer):
        self.books.follow(EXPECTATIONS[action.use_case], action.arguments, answer)
        drawing.draw(action.use_case, answer)
        if action.then and not isinstance(answer, Refusal) and (invited := action.then(answer)):
            self.crowd.invited.append(invited)
