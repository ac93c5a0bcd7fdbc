"""`chart`: the strategy chart at a terminal."""

from typing import Annotated, Any

import typer
from rich.console import Console
from rich.table import Table
from rich.text import Text

from bot.casino.coaching import charts
from bot.casino.coaching.charts import Chart
from bot.cli import setup
from bot.cli.rule_flags import describe, rule_change_flags
from bot.cli.sitting import Sitting
from bot.coach import chart as strategy
from bot.coach.chart import UPCARDS, Cell
from bot.coach.solver import solve
from bot.coach.table import Variant
from bot.engine.rules import Move
from bot.screens.coaching import chart_parts
from bot.screens.language import ENGLISH

_COLOURS = {
    Move.HIT: "",
    Move.STAND: "yellow",
    Move.DOUBLE: "cyan",
    Move.SPLIT: "green",
    Move.SURRENDER: "magenta",
}
_MARK = "*"


@rule_change_flags
def chart(
    changes: dict[str, Any],
    mistakes: Annotated[
        bool, typer.Option("--mistakes", help="Mark the cells that you get wrong in play and drill.")
    ] = False,
) -> None:
    """Show the best move for every hand."""
    rules = setup.settings().defaults.changed(changes).rules
    table = solve(Variant.of(rules))
    if not mistakes:
        _print(Chart(rules, strategy.chart(table, rules)))
        return
    with Sitting.opened(changes, seed=None) as sitting:
        shown = sitting.run(charts.wanted, table, rules, None, True)
    _print(shown)
    print(f"{_MARK:3}You get this one wrong" if shown.weak_spots else "You have no weak spots to mark.")


def _print(shown: Chart) -> None:
    console = Console(highlight=False)
    print(describe(shown.rules))
    print("Find your hand on the left and the dealer's card on top. Never take insurance.")
    for kind, section in chart_parts.sections(shown.rows, shown.marks).items():
        grid = Table(box=None, pad_edge=False, padding=(0, 0, 0, 1))
        grid.add_column(chart_parts.title(ENGLISH, kind), justify="right", width=5)
        for upcard in UPCARDS:
            grid.add_column(chart_parts.rank(upcard), width=3)
        for line in section:
            grid.add_row(line.label.replace("–", "-"), *map(_cell, line.cells, line.marked))
        console.print("", grid)
    print()
    for cell in chart_parts.cells_used(shown.rows):
        console.print(
            Text.assemble(
                (chart_parts.symbol(ENGLISH, cell).ljust(3), _COLOURS[cell.move]),
                chart_parts.meaning(ENGLISH, cell),
            )
        )


def _cell(cell: Cell, marked: bool) -> Text:
    return Text(
        chart_parts.symbol(ENGLISH, cell) + _MARK * marked,
        "bold reverse red" if marked else _COLOURS[cell.move],
    )
