"""A server's settings: the host's defaults, with what its moderators have changed."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from functools import lru_cache
from typing import Any

from bot.engine.chips import CHIP, MAX_BET, Chips
from bot.engine.rules import Rules
from bot.model.refusals import LimitsCross, NewcomersCannotBet

_RULE_NAMES = frozenset(rule.name for rule in fields(Rules))


@dataclass(frozen=True, slots=True)
class Settings:
    rules: Rules = field(default_factory=Rules)
    min_bet: Chips = CHIP
    max_bet: Chips = MAX_BET
    starting_chips: Chips = 1000 * CHIP
    daily_chips: Chips = 500 * CHIP
    gifts: bool = True
    hints: bool = True
    suit_letters: bool = False
    moderator_role: int = 0
    """0 for none."""
    channels: tuple[int, ...] = ()
    """Where rounds may start. Empty means everywhere."""

    def changed(self, changes: Mapping[str, Any]) -> "Settings":
        """These settings with some changed. A rule is named like any other setting."""
        rules = {name: value for name, value in changes.items() if name in _RULE_NAMES}
        rest = {name: value for name, value in changes.items() if name not in _RULE_NAMES}
        rest["channels"] = tuple(rest.get("channels", self.channels))
        return replace(self, rules=replace(self.rules, **rules), **rest)

    def check(self) -> None:
        if self.min_bet > self.max_bet:
            raise LimitsCross(self.min_bet, self.max_bet)
        if self.min_bet > (first_day := self.starting_chips + self.daily_chips):
            raise NewcomersCannotBet(self.min_bet, first_day)


@lru_cache(maxsize=256)
def in_force(defaults: Settings, changes_json: str) -> Settings:
    settings = defaults.changed(json.loads(changes_json))
    # The host may since have moved a default past a limit that moderators set.
    return replace(settings, min_bet=min(settings.min_bet, settings.max_bet))
