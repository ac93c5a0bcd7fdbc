"""The strategy chart: as a picture, as a grid of letters, and in sentences for a screen reader."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from bot.casino.coaching.charts import Chart
from bot.casino.coaching.weak_spots import WeakSpot
from bot.coach.chart import UPCARDS, Cell, ChartRow, HandKind
from bot.engine.cards import ACE
from bot.engine.rules import Move
from bot.screens import options, words
from bot.screens.coaching import chart_parts, phrases
from bot.screens.coaching.chart_parts import Line
from bot.screens.language import Language
from bot.screens.screen import Action, Button, File, Screen, Style, button_id, dotted, lines

_LABEL_COLUMNS = 5
_CELL_COLUMNS = (2, 2, 2, 2, 2, 2, 2, 2, 3, 2)
_MARK = ">"
_MOST_LISTED = 8


def as_picture(lang: Language, chart: Chart, picture: bytes) -> Screen:
    alt_text = lang.say(
        "A chart of the best move for each hand against each dealer's card, under these rules: {rules}."
        " The button “Show as text” gives all of it in writing.",
        rules=lang.listed(options.rule_phrases(lang, chart.rules)),
    )
    text = lines(
        _heading(lang, chart),
        lang.say("Find your hand on the left and the dealer's card on top."),
        *(() if lang.locale.in_font else _picture_words(lang, chart)),
        lang.say("The cells that you get wrong have a red frame.") if chart.weak_spots else None,
        _no_weak_spots(lang, chart),
    )
    text_id = button_id(Action.CHART_TEXT, chart.preset or "", int(chart.weak_spots is not None))
    rows = [
        [_next_step(lang, chart, Action.CHART)],
        [Button(lang.say("Show as text"), text_id), _indices_button(lang, chart)],
    ]
    footer = None if lang.locale.in_font else dotted(*chart_parts.stated(lang, chart.rules))
    return Screen(text, rows, footer=footer, file=File("chart.png", picture, alt_text=alt_text))


def _picture_words(lang: Language, chart: Chart) -> Iterator[str]:
    yield lang.say("From the top, the three blocks are hard hands, soft hands and pairs.")
    for cell in chart_parts.cells_used(chart.rows):
        yield f"`{chart_parts.symbol(lang, cell)}` {chart_parts.meaning(lang, cell)}"


def as_text(lang: Language, chart: Chart) -> Screen:
    text = lines(
        _heading(lang, chart),
        *(_sentences(lang, chart.rows) if chart.in_words else _grid(lang, chart)),
        lang.say("“Else” is for when you can't double or surrender. Never take insurance."),
        *_weak_spots(lang, chart.weak_spots or ()),
        _no_weak_spots(lang, chart),
    )
    rows = [[_next_step(lang, chart, Action.CHART_TEXT), _indices_button(lang, chart)]]
    return Screen(text, rows, footer=options.rules_in_brief(lang, chart.rules))


def mistakes_button(lang: Language, preset: str | None, form: Action = Action.CHART) -> Button:
    # Translators: it shows the strategy chart with the player's mistakes marked on it.
    return Button(lang.say("Chart my mistakes"), button_id(form, preset or "", 1))


def _next_step(lang: Language, chart: Chart, form: Action) -> Button:
    if chart.weak_spots is None:
        return mistakes_button(lang, chart.preset, form)
    label = lang.say("Drill my weak spots") if chart.weak_spots else lang.say("Practise")
    return Button(label, button_id(Action.DRILL_WEAK_SPOTS, chart.preset or ""), Style.BLUE)


def _indices_button(lang: Language, chart: Chart) -> Button:
    # Translators: the true counts at which a card counter leaves the chart.
    return Button(lang.say("Indices"), button_id(Action.INDICES, chart.preset or ""))


def _heading(lang: Language, chart: Chart) -> str:
    if chart.preset:
        return lines("## " + lang.say("Best play"), options.preset_label(lang, chart.preset))
    return "## " + lang.say("Best play at this table")


def _no_weak_spots(lang: Language, chart: Chart) -> str | None:
    nothing = lang.say("Nothing to mark: you have no weak spots just now.")
    return nothing if chart.weak_spots == () else None


def _weak_spots(lang: Language, found: Sequence[WeakSpot]) -> Iterator[str]:
    if found:
        yield "### " + lang.say("Weak spots")
    for each in found[:_MOST_LISTED]:
        yield "- " + phrases.cell_rule(lang, each.best, each.holding, each.upcard, each.closed)
    if more := len(found[_MOST_LISTED:]):
        yield lang.plural("There is {count} more to drill.", "There are {count} more to drill.", more)


def _grid(lang: Language, chart: Chart) -> Iterator[str]:
    yield lang.say("Find your hand on the left and the dealer's card on top.")
    blocks = (
        lines(
            _grid_heading(chart_parts.title(lang, kind)),
            *(_grid_line(line.label, _letters(lang, line)) for line in section),
        )
        for kind, section in chart_parts.sections(chart.rows, chart.marks).items()
    )
    yield "```\n" + "\n\n".join(blocks) + "\n```"
    for cell in chart_parts.cells_used(chart.rows):
        yield f"`{_letter(lang, cell)}` {chart_parts.meaning(lang, cell)}"
    if chart.weak_spots:
        yield f"`{_MARK}` " + lang.say("You get this one wrong")
    yield ""


def _letters(lang: Language, line: Line) -> list[str]:
    return [
        _MARK * marked + _letter(lang, cell) for cell, marked in zip(line.cells, line.marked, strict=True)
    ]


def _grid_heading(title: str) -> str:
    """A long title gets its own line, and so does one whose letters may be wider than the grid's."""
    upcards = [chart_parts.rank(card) for card in UPCARDS]
    if len(title) <= _LABEL_COLUMNS and title.isascii():
        return _grid_line(title, upcards)
    return lines(title, _grid_line("", upcards))


def _grid_line(label: str, cells: Sequence[str]) -> str:
    return label.rjust(_LABEL_COLUMNS) + "".join(map(str.rjust, cells, _CELL_COLUMNS))


def _letter(lang: Language, cell: Cell) -> str:
    """One character, as a phone has no room for the picture's two."""
    if cell.otherwise is Move.SPLIT:
        return "*"
    letter = chart_parts.letter(lang, cell.move)
    return letter.lower() if cell.otherwise is Move.STAND else letter


def _sentences(lang: Language, rows: Sequence[ChartRow]) -> Iterator[str]:
    for section in chart_parts.sections(rows).values():
        for line in section:
            yield f"**{_line_name(lang, line)}** {' '.join(_plays(lang, line.cells))}"
        yield ""


def _line_name(lang: Language, line: Line) -> str:
    if line.kind is HandKind.PAIR:
        return (
            lang.say("Pair of aces.") if line.first == ACE else lang.say("Pair of {rank}s.", rank=line.first)
        )
    points = str(line.first) if line.first == line.last else _span(lang, line.first, line.last)
    if line.kind is HandKind.HARD:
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
    # Translators: a range of cards or totals, such as "2 to 6".
    return lang.say("{first} to {last}", first=first, last=last)
