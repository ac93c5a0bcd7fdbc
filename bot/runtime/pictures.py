"""Pictures, drawn in the worker."""

from collections import OrderedDict
from collections.abc import Sequence

from bot.coach.table import ValueTable
from bot.engine.rules import Rules
from bot.runtime import faults
from bot.store.stats import Point
from bot.worker.parent import Worker

LONGEST_QUEUE = 20
CHARTS_KEPT = 4


class Pictures:
    """Each method gives None if the worker is swamped or fails, so that the words can still go out."""

    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self._charts: OrderedDict[Rules, bytes] = OrderedDict()

    async def chart(self, table: ValueTable, rules: Rules) -> bytes | None:
        if rules not in self._charts and (picture := await self._draw("strategy", table, rules)):
            self._charts[rules] = picture
            if len(self._charts) > CHARTS_KEPT:
                self._charts.popitem(last=False)
        return self._charts.get(rules)

    async def luck(self, curve: Sequence[Point]) -> bytes | None:
        return await self._draw("luck", [tuple(point) for point in curve]) if curve else None

    async def _draw(self, picture: str, *arguments: object) -> bytes | None:
        if self._worker.waiting >= LONGEST_QUEUE:
            return None
        try:
            return bytes(await self._worker.call(f"bot.screens.pictures.{picture}:draw", *arguments))
        except Exception as error:  # noqa: BLE001 - the worker's boundary
            faults.report(f"drawing the {picture} picture", error)
            return None
