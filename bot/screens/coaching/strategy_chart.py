"""The strategy chart: as a picture, as a grid of letters, and in sentences for a screen reader."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from bot.coach.chart import UPCARDS, Cell, Kind, Row
from bot.engine.cards import ACE
from bot.engine.rules import Move, Rules
from bot.screens import options, words
from bot.screens.coaching import chart_parts
from bot.screens.coaching.chart_parts import Line
from bot.screens.language import Language
from bot.screens.screen import Action, Button, File, Screen, button_id, lines

_LABEL_COLUMNS = 5
_CELL_COLUMNS = (2, 2, 2, 2, 2, 2, 2, 2, 3, 3)


def as_picture(lang: Language, rules: Rules, picture: bytes) -> Screen:
    alt_text = lang.say(
        "A chart of the best move for each hand against each dealer's card, under these rules: {rules}."
        " The button “Show as text” gives all of it in writing.",
        rules=lang.listed(options.rule_phrases(lang, rules)),
    )
    return Screen(
        lines(_heading(lang), lang.say("Find your hand on the left and the dealer's card on top.")),
        [[Button(lang.say("Show as text"), button_id(Action.CHART_TEXT))]],
        file=File("chart.png", picture, alt_text=alt_text),
    )


def as_text(lang: Language, rules: Rules, rows: Sequence[Row], *, in_words: bool) -> Screen:
    text = lines(
        _heading(lang),
        *(_sentences(lang, rows) if in_words else _grid(lang, rows)),
        lang.say("“Else” is for when you can't double or surrender. Never take insurance."),
    )
    return Screen(text, footer=options.rules_in_brief(lang, rules))


def _heading(lang: Language) -> str:
    return "## " + lang.say("Best play at this table")


def _grid(lang: Language, rows: Sequence[Row]) -> Iterator[str]:
    yield lang.say("Find your hand on the left and the dealer's card on top.")
    blocks = (
        lines(
            _grid_line(chart_parts.title(lang, kind), [chart_parts.rank(card) for card in UPCARDS]),
            *(_grid_line(line.label, [_letter(cell) for cell in line.cells]) for line in section),
        )
        for kind, section in chart_parts.sections(rows).items()
    )
    yield "```\n" + "\n\n".join(blocks) + "\n```"
    for cell in chart_parts.cells_used(rows):
        yield f"`{_letter(cell)}` {chart_parts.meaning(lang, cell)}"
    yield ""


def _grid_line(label: str, cells: Sequence[str]) -> str:
    return label[:_LABEL_COLUMNS].rjust(_LABEL_COLUMNS) + " " + "".join(map(str.rjust, cells, _CELL_COLUMNS))


def _letter(cell: Cell) -> str:
    """One character, as a phone has no room for the picture's two."""
    if cell.otherwise is Move.SPLIT:
        return "*"
    letter = chart_parts.LETTERS[cell.move]
    return letter.lower() if cell.otherwise is Move.STAND else letter


def _sentences(lang: Language, rows: Sequence[Row]) -> Iterator[str]:
    for section in chart_parts.sections(rows).values():
        for line in section:
            yield f"**{_line_name(lang, line)}** {' '.join(_plays(lang, line.cells))}"
        yield ""


def _line_name(lang: Language, line: Line) -> str:
    if line.kind is Kind.PAIR:
        return (
            lang.say("Pair of aces.") if line.first == ACE else lang.say("Pair of {rank}s.", rank=line.first)
        )
    points = str(line.first) if line.first == line.last else _span(lang, line.first, line.last)
    if line.kind is Kind.HARD:
        return lang.say("Hard {points}.", points=points)
    return lang.say("Soft {points}.", points=points)


def _plays(lang: Language, cells: Sequence[Cell]) -> Iterator[str]:
    """The exceptions first, and then the commonest move."""
    [(usual, times)] = Counter(cells).most_common(1)
    for cell in dict.fromkeys(cells):
        if cell != usual:
            upcards = lang.listed(list(_upcards(lang, cells, cell)))
            yield lang.say(
                "Against {upcards}: {move}.", upcards=upcards, move=chart_parts.meaning(lang, cell)
            )
    if times == len(cells):
        yield lang.say("Against any card: {move}.", move=chart_parts.meaning(lang, usual))
    else:
        yield lang.say("Against the rest: {move}.", move=chart_parts.meaning(lang, usual))


def _upcards(lang: Language, cells: Sequence[Cell], wanted: Cell) -> Iterator[str]:
    # An ace ends no span, since "7 to ace" could be heard as counting down.
    for (cell, _), run in groupby(UPCARDS, lambda card: (cells[UPCARDS.index(card)], card == ACE)):
        cards = list(run)
        if cell == wanted and len(cards) > 2:
            yield _span(lang, cards[0], cards[-1])
        elif cell == wanted:
            yield from (words.card_value(lang, card) for card in cards)


def _span(lang: Language, first: int, last: int) -> str:
    return lang.say("{first} to {last}", first=first, last=last)
