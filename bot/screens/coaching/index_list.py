"""The true counts at which a card counter leaves the chart."""

from collections.abc import Iterator, Sequence

from bot.coach.indices import Index
from bot.engine.rules import Move, Rules
from bot.screens import options, words
from bot.screens.coaching import phrases
from bot.screens.drill.count_drill import signed
from bot.screens.language import Language
from bot.screens.screen import Action, Button, Screen, Style, button_id, lines


def indices(lang: Language, found: Sequence[Index], rules: Rules, preset: str | None) -> Screen:
    text = lines(
        "## " + lang.say("Indices"),
        lang.say("Make each move at this Hi-Lo **true count** or above."),
        *_by_move(lang, found),
    )
    drill = Button(lang.say("Drill these"), button_id(Action.DRILL_DEVIATIONS, preset or ""), Style.BLUE)
    footer = lines(
        lang.say("Counting gains nothing here, as every round has a fresh shoe."),
        options.rules_in_brief(lang, rules),
    )
    return Screen(text, [[drill]], footer=footer)


def _by_move(lang: Language, found: Sequence[Index]) -> Iterator[str]:
    for move in Move:
        if not (plays := sorted(each for each in found if each.at_or_above is move)):
            continue
        # Translators: both are buttons' labels, such as "Stand" and "Hit".
        yield "### " + lang.say(
            "{move}, else {other}",
            move=words.move_name(lang, move),
            other=words.move_name(lang, plays[0].below),
        )
        for play in plays:
            yield f"- {_hand(lang, play)} **{signed(lang, play.index, 1)}**"


def _hand(lang: Language, play: Index) -> str:
    if play.hand is None:
        return lang.say("With any hand:")
    hand, upcard = phrases.holding_name(lang, play.hand), words.card_value(lang, play.upcard)
    # Translators: {hand} is such as "hard 16" or "a pair of 10s", and {upcard} is "9" or "ace".
    return lang.say("With {hand} against {upcard}:", hand=hand, upcard=upcard)
