"""Pictures, drawn in the worker."""

from collections import OrderedDict
from collections.abc import Hashable, Sequence

from bot.casino.coaching.charts import Chart
from bot.casino.contests.scores import Board
from bot.engine.rules import Rules
from bot.model.refusals import StillWorking
from bot.model.request import Person, Request
from bot.runtime import faults
from bot.runtime.heavy_jobs import HeavyJobs
from bot.screens.language import Language
from bot.store.stats import Point
from bot.worker.parent import Worker

LONGEST_QUEUE = 20
CHARTS_KEPT = 4


class Pictures:
    """Each method gives None if the worker is swamped or fails, so that the words can still go out."""

    def __init__(self, jobs: HeavyJobs) -> None:
        self._jobs = jobs
        self._charts: OrderedDict[tuple[Language, Rules], bytes] = OrderedDict()

    async def chart(self, request: Request, lang: Language, chart: Chart) -> bytes | None:
        rules, rows, marks = chart.rules, chart.rows, chart.marks
        if marks:  # one player's own, so not worth keeping
            return await self._draw(request, "strategy", (lang, rules, marks), lang, rules, rows, marks)
        key = lang, rules
        picture = self._charts.get(key) or await self._draw(request, "strategy", key, lang, rules, rows)
        if picture:
            self._charts[key] = picture
            if len(self._charts) > CHARTS_KEPT:
                self._charts.popitem(last=False)
        return picture

    async def luck(self, request: Request, lang: Language, curve: Sequence[Point]) -> bytes | None:
        points = tuple(tuple(point) for point in curve)
        return await self._draw(request, "luck", (lang, points), lang, points) if points else None

    async def stacks(self, lang: Language, board: Board) -> bytes | None:
        finalists = tuple((row.name, row.stacks) for row in board.rows if row.stacks)
        # Nobody asked for it, so it takes its turn as the server's own.
        request = Request(board.server, Person(board.server, ""), board.id, 0)
        try:
            return await self._draw(request, "stacks", finalists, lang, finalists) if finalists else None
        except StillWorking:
            return None

    async def _draw(self, request: Request, picture: str, key: Hashable, *arguments: object) -> bytes | None:
        if self._jobs.ahead_of(request) >= LONGEST_QUEUE and not self._jobs.has(key):
            return None

        async def draw(worker: Worker) -> bytes | None:
            try:
                return bytes(await worker.call(f"bot.screens.pictures.{picture}:draw", *arguments))
            except Exception as error:  # noqa: BLE001 - the worker's boundary
                faults.report(f"drawing the {picture} picture", error)
                return None

        try:
            return await self._jobs.run(request, key, draw, pure=True)
        except StillWorking:
            return None
