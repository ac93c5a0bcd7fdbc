"""What the chart's picture and its text forms share."""

from collections.abc import Container, Iterable, Sequence
from itertools import groupby
from typing import NamedTuple, TypeAlias

from bot.coach.chart import UPCARDS, Cell, ChartRow, HandKind, Holding
from bot.engine.cards import ACE
from bot.engine.rules import Move, Rules
from bot.screens import options, words
from bot.screens.language import ENGLISH, Language, later

_MOVES = (Move.HIT, Move.STAND, Move.DOUBLE, Move.SPLIT, Move.SURRENDER)
_TITLES = {
    # Translators: the chart's short heading for hands with no ace that counts 11. It is not "difficult".
    HandKind.HARD: later("Hard"),
    # Translators: the chart's short heading for hands with an ace that counts 11.
    HandKind.SOFT: later("Soft"),
    HandKind.PAIR: later("Pairs"),
}
_WITH_FALLBACK = {
    Cell(Move.DOUBLE, Move.HIT): later("Double, else hit"),
    Cell(Move.DOUBLE, Move.STAND): later("Double, else stand"),
    Cell(Move.DOUBLE, Move.SPLIT): later("Double, else split"),
    Cell(Move.SURRENDER, Move.HIT): later("Surrender, else hit"),
    Cell(Move.SURRENDER, Move.STAND): later("Surrender, else stand"),
    Cell(Move.SURRENDER, Move.SPLIT): later("Surrender, else split"),
}

Marks: TypeAlias = Container[tuple[Holding, int]]
"""Cells, each by its row and its upcard."""


class Line(NamedTuple):
    """A pair, or neighbouring totals that play alike, which share a line to keep the chart short."""

    kind: HandKind
    first: int
    last: int
    cells: tuple[Cell, ...]
    marked: tuple[bool, ...]

    @property
    def label(self) -> str:
        if self.kind is HandKind.PAIR:
            return f"{rank(self.first)}+{rank(self.first)}"  # in many languages, 2,2 is a fraction
        return str(self.first) if self.first == self.last else f"{self.first}–{self.last}"


def sections(rows: Sequence[ChartRow], marks: Marks = ()) -> dict[HandKind, list[Line]]:
    def marked(row: ChartRow) -> tuple[bool, ...]:
        return tuple((Holding(row.kind, row.number), upcard) in marks for upcard in UPCARDS)

    found: dict[HandKind, list[Line]] = {kind: [] for kind in HandKind}
    for _, alike in groupby(
        rows, lambda row: row if row.kind is HandKind.PAIR else (row.kind, row.cells, marked(row))
    ):
        run = list(alike)
        first = run[0]
        found[first.kind].append(Line(first.kind, first.number, run[-1].number, first.cells, marked(first)))
    return found


def title(lang: Language, kind: HandKind) -> str:
    return lang.say(_TITLES[kind])


def stated(lang: Language, rules: Rules) -> list[str]:
    """What a picture of the chart holds for, so that it still says so when it is saved or passed on."""
    return [*options.rule_phrases(lang, rules), lang.say("never insure")]


def letter(lang: Language, move: Move) -> str:
    # Translators: the chart's letters for hit, stand, double, split and surrender. Give five different
    # capitals, from the Latin or the Cyrillic alphabet.
    return lang.say_as("chart", "H S D P R").split()[_MOVES.index(move)]


def symbol(lang: Language, cell: Cell) -> str:
    """A capital for the move, and a small letter for what to do otherwise, unless that is to hit."""
    otherwise = "" if cell.otherwise in (None, Move.HIT) else letter(lang, cell.otherwise).lower()
    return letter(lang, cell.move) + otherwise


def meaning(lang: Language, cell: Cell) -> str:
    return lang.say(_WITH_FALLBACK[cell]) if cell.otherwise else words.move_name(lang, cell.move)


def cells_used(rows: Iterable[ChartRow]) -> list[Cell]:
    """In the order of a legend."""
    return sorted(
        {cell for row in rows for cell in row.cells},
        key=lambda cell: (cell.move is Move.SURRENDER, bool(cell.otherwise), symbol(ENGLISH, cell)),
    )


def rank(card: int) -> str:
    return "A" if card == ACE else str(card)
