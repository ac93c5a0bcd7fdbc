"""The drill's topics: their names, the menu of them, and the trend of a player's scores."""

from collections.abc import Iterator, Sequence

from bot.casino.drill.lessons import Course
from bot.screens import options
from bot.screens.language import Language, later
from bot.screens.screen import Action, Button, Screen, Style, button_id, dotted, lines
from bot.store.drills import SET_SIZE, Topic, Trend

NAMES = {
    # Translators: the drill's topic that mixes every kind of hand.
    Topic.EVERYTHING: later("Everything"),
    Topic.HARD: later("Hard hands"),
    Topic.SOFT: later("Soft hands"),
    Topic.PAIRS: later("Pairs"),
    Topic.WEAK: later("Weak spots"),
    Topic.COUNT: later("Card counting"),
    # Translators: departures from the strategy chart that a card counter makes.
    Topic.DEVIATIONS: later("Deviations"),
}
_ABOUT = {
    Topic.EVERYTHING: later("A mix from the whole chart."),
    Topic.HARD: later("No ace that counts 11."),
    Topic.SOFT: later("An ace that counts 11."),
    Topic.PAIRS: later("When to split."),
    Topic.WEAK: later("What you get wrong."),
    Topic.COUNT: later("Learn Hi-Lo."),
    Topic.DEVIATIONS: later("Play by the count."),
}
_MENU = (
    (Topic.EVERYTHING, Topic.WEAK),
    (Topic.HARD, Topic.SOFT, Topic.PAIRS),
    (Topic.COUNT, Topic.DEVIATIONS),
)


def name(lang: Language, topic: Topic) -> str:
    return lang.say(NAMES[topic])


def menu(lang: Language, course: Course) -> Screen:
    text = lines(
        "## " + lang.say("Pick a topic"),
        *(f"**{name(lang, topic)}** · {lang.say(_ABOUT[topic])}" for row in _MENU for topic in row),
        "",
        lang.say(
            "“{topic}” carries on with your set. Any other starts a new one.", topic=name(lang, course.topic)
        ),
    )
    rows = [
        [
            topic_button(name(lang, topic), topic, Style.BLUE if topic is course.topic else Style.GREY)
            for topic in row
        ]
        for row in _MENU
    ]
    return Screen(text, rows, footer=course.preset and options.preset_label(lang, course.preset))


def topic_button(label: str, topic: Topic, style: Style) -> Button:
    return Button(label, button_id(Action.TOPIC, topic), style)


def menu_button(lang: Language) -> Button:
    return Button(lang.say("Topics"), button_id(Action.TOPICS))


def latest_scores(lang: Language, trends: Sequence[Trend]) -> Iterator[str]:
    if trends:
        yield "### " + lang.say("Latest drill scores")
    for trend in trends:
        yield "- " + dotted(name(lang, trend.topic), scores(lang, trend))


def scores(lang: Language, trend: Trend) -> str:
    """`14 → 16 → **19** of 20`"""
    *earlier, latest = map(lang.number, trend.scores)
    # Translators: {scores} is a row of scores in the drill, oldest first: 14 → 16 → 19.
    return lang.say("{scores} of {most}", scores=" → ".join((*earlier, f"**{latest}**")), most=SET_SIZE)
