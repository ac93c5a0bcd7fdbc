"""Which chart a player should get."""

from typing import NamedTuple

from bot.casino.coaching import weak_spots
from bot.casino.coaching.weak_spots import WeakSpot
from bot.casino.transaction import Transaction
from bot.coach.chart import ChartRow, Holding, chart
from bot.coach.table import ValueTable
from bot.engine.presets import PRESETS
from bot.engine.rules import Rules
from bot.model.request import Request
from bot.store import drills


class Chart(NamedTuple):
    rules: Rules
    rows: tuple[ChartRow, ...]
    preset: str | None = None
    in_words: bool = False
    weak_spots: tuple[WeakSpot, ...] | None = None
    """None unless the player has asked to have them marked."""

    @property
    def marks(self) -> frozenset[tuple[Holding, int]]:
        return frozenset((each.holding, each.upcard) for each in self.weak_spots or ())


def known_preset(name: str | None) -> str | None:
    """None, which stands for the server's rules, unless this release has a preset of that name."""
    return name if name in PRESETS else None


def rules_of(tx: Transaction, request: Request, preset: str | None) -> Rules:
    return PRESETS.get(preset or "") or tx.settings(request.server).rules


def wanted(
    tx: Transaction, request: Request, table: ValueTable, rules: Rules, preset: str | None, marked: bool
) -> Chart:
    wallet = tx.wallet(request)
    plain = Chart(rules, chart(table, rules), preset, bool(wallet and wallet.in_words))
    if not marked:
        return plain
    if wallet is None:
        return plain._replace(weak_spots=())
    drill = drills.find(tx.db, wallet.id)
    found = weak_spots.find(tx, wallet.id, drill.slips if drill else (), table, rules)
    return plain._replace(weak_spots=tuple(found))
