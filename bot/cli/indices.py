"""`indices`: the Hi-Lo counts at which the best-known plays change."""

import json

from rich import box
from rich.console import Console
from rich.table import Table

from bot.cli.odds import JsonOption
from bot.cli.rule_flags import describe, rule_flags
from bot.cli.typed_cards import name, ranks
from bot.coach.indices import FARTHEST, Index, Play, plays_under
from bot.coach.solver import break_even
from bot.engine.rules import Rules


@rule_flags
def indices(rules: Rules, as_json: JsonOption = False) -> None:
    """Show the Hi-Lo index of the Illustrious 18 and the Fab 4."""
    found = break_even.indices(rules)
    if as_json:
        for each in found:
            print(json.dumps(each._asdict() | {"hand": _hand(each), "upcard": ranks([each.upcard])}))
        return
    table = Table("Hand", "Upcard", box=box.SIMPLE_HEAD, pad_edge=False)
    table.add_column("True count", justify="right")
    table.add_column("At or above")
    table.add_column("Below")
    for each in found:
        table.add_row(_hand(each), ranks([each.upcard]), f"{each.index:+.1f}", each.at_or_above, each.below)
    print(describe(rules))
    Console().print(table)
    changing = {each[: len(Play._fields)] for each in found}
    for play in plays_under(rules):
        if play not in changing:
            print(f"{_hand(play)} against {ranks([play.upcard])} changes at no count within {FARTHEST} of 0.")


def _hand(play: Play | Index) -> str:
    return name(play.hand) if play.hand else "any"
