"""`indices`: the Hi-Lo counts at which the best-known plays change."""

import json
from collections.abc import Mapping

from rich import box
from rich.console import Console
from rich.table import Table

from bot.cli.odds import JsonOption
from bot.cli.rule_flags import describe, rule_flags
from bot.cli.typed_cards import name, ranks
from bot.coach.indices import FARTHEST, Play, plays_under
from bot.coach.solver import break_even
from bot.engine.rules import Rules


@rule_flags
def indices(rules: Rules, as_json: JsonOption = False) -> None:
    """Show the Hi-Lo index of the Illustrious 18 and the Fab 4."""
    found = {Play(*each[:-1]): each.index for each in break_even.indices(rules)}
    listed = {play: found.get(play) for play in plays_under(rules)}
    if not as_json:
        print(describe(rules))
        _print_table(listed)
        return
    for play, index in listed.items():
        names = {"hand": _hand(play), "upcard": ranks([play.upcard])}
        print(json.dumps(play._asdict() | names | {"index": index}))


def _print_table(listed: Mapping[Play, float | None]) -> None:
    table = Table("Hand", "Upcard", box=box.SIMPLE_HEAD, pad_edge=False)
    table.add_column("True count", justify="right")
    table.add_column("At or above")
    table.add_column("Below")
    for play, index in listed.items():
        count = "never" if index is None else f"{index:+.1f}"
        table.add_row(_hand(play), ranks([play.upcard]), count, play.at_or_above, play.below)
    Console().print(table)
    if None in listed.values():
        print(f"Never: the move under Below is better at every true count up to +{FARTHEST}.")


def _hand(play: Play) -> str:
    return name(play.hand) if play.hand else "any"
