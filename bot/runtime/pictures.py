"""Pictures, drawn in the worker."""

from collections import OrderedDict
from collections.abc import Hashable, Sequence
from functools import partial

from bot.casino.admin.inflation import Economy
from bot.casino.coaching.charts import Chart
from bot.casino.contests.scores import Board
from bot.engine.rules import Rules
from bot.model.refusals import StillWorking
from bot.model.request import Request
from bot.runtime import faults
from bot.runtime.heavy_jobs import HeavyJobs
from bot.screens.admin.economy_report import SOURCE_TEXT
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

    async def economy(self, request: Request, lang: Language, economy: Economy) -> bytes | None:
        sources = tuple((lang.say(SOURCE_TEXT[source]), amount) for source, amount in economy.sources.items())
        shown = lang, economy.held, economy.today, sources
        return await self._draw(request, "economy", shown, *shown)

    async def stacks(self, lang: Language, board: Board) -> bytes | None:
        finalists = tuple((row.name, row.stacks) for row in board.rows if row.stacks)
        key = lang, finalists
        if not finalists or self._swamped(board.server, key):
            return None
        job = partial(_draw_in_worker, "stacks", (lang, finalists))
        return await self._jobs.run_for_server(board.server, key, job, pure=True)

    async def _draw(self, request: Request, picture: str, key: Hashable, *arguments: object) -> bytes | None:
        if self._swamped(request.server, key):
            return None
        try:
            return await self._jobs.run(request, key, partial(_draw_in_worker, picture, arguments), pure=True)
        except StillWorking:
            return None

    def _swamped(self, server: int, key: Hashable) -> bool:
        return self._jobs.ahead_of(server) >= LONGEST_QUEUE and not self._jobs.has(key)


async def _draw_in_worker(picture: str, arguments: tuple[object, ...], worker: Worker) -> bytes | None:
    try:
        return bytes(await worker.call(f"bot.screens.pictures.{picture}:draw", *arguments))
    except Exception as error:  # noqa: BLE001 - whatever went wrong, the words still go out
        faults.report(f"drawing the {picture} picture", error)
        return None
