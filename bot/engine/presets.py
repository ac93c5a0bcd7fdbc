"""Well-known games, each a choice for every rule."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from bot.engine.rules import Rules

PRESETS: dict[str, Rules] = {
    "standard": Rules(),
    "european": Rules(hole_card="none", double="9-11"),
    "atlantic-city": Rules(decks=8),
    "vegas-strip": Rules(decks=4, surrender=False),
    "vegas-downtown": Rules(decks=2, soft17="hit", surrender=False),
    "reno": Rules(decks=1, soft17="hit", das=False, surrender=False, double="10-11"),
    "american": Rules(soft17="hit"),
}


def expand_preset(changes: Mapping[str, Any]) -> dict[str, Any]:
    """The changes with any `preset` replaced by its rules. A rule that is named beside it wins."""
    named = dict(changes)
    preset = named.pop("preset", None)
    return asdict(PRESETS[preset]) | named if preset else named
