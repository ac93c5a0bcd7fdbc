"""The drill's deviations: a hand, a true count, and two moves to choose between."""

from collections.abc import Iterator

from bot.casino.drill.lessons import Lesson
from bot.casino.drill.questions import DeviationMark
from bot.coach.grading import Spot
from bot.engine.cards import value
from bot.engine.rules import Move
from bot.screens import words
from bot.screens.coaching import phrases
from bot.screens.drill import drill_hand
from bot.screens.drill.count_drill import signed
from bot.screens.language import Language, later
from bot.screens.screen import Action, Button, Style, button_id, lines

LESSON = (
    later("The higher the **true count**, the more tens and aces are left."),
    # Translators: an index is a card counter's term for such a threshold.
    later("A few close plays change at a certain count, called their **index**."),
    later("At the index or above, you stand, double, split, surrender or insure."),
)
_HIGH_CARD = 9


def question(lang: Language, lesson: Lesson, spot: Spot) -> str:
    caption = lang.say("You have **{points}**.", points=words.points(lang, spot.hand))
    # Against a high card surrender can beat both hit and stand, so their index is for a player who may not.
    outdone = lesson.rules.surrender and Move.STAND in spot.moves and value(spot.upcard) >= _HIGH_CARD
    count = signed(lang, lesson.drill.true_count)
    return lines(
        drill_hand.cards(lang, lesson, spot, caption),
        lang.say("Suppose that you can't surrender.") if outdone else None,
        lang.say("The true count is **{count}**. Which is better?", count=count),
    )


def marking(lang: Language, mark: DeviationMark) -> Iterator[str]:
    index, figure = mark.play, signed(lang, mark.play.index, 1)
    if index.hand:
        # Translators: {hand} is such as "hard 16" or "a pair of 10s", and {upcard} is "9" or "ace".
        yield lang.say(
            "For {hand} against a dealer {upcard}, the index is **{index}**.",
            hand=phrases.holding_name(lang, index.hand),
            upcard=words.card_value(lang, index.upcard),
            index=figure,
        )
    else:
        yield lang.say("For insurance, the index is **{index}**.", index=figure)
    right, count = index.move_at(mark.true_count), signed(lang, mark.true_count)
    if right is index.at_or_above:
        # Translators: {count} is a true count such as +3, and {move} is a button's label such as "Stand".
        yield lang.say(
            "A count of {count} is above the index: **{move}**.",
            count=count,
            move=words.move_name(lang, right),
        )
    else:
        yield lang.say(
            "A count of {count} is below the index: **{move}**.",
            count=count,
            move=words.move_name(lang, right),
        )


def buttons(lang: Language, number: int, spot: Spot) -> list[Button]:
    return [
        Button(words.move_name(lang, move), button_id(Action.DRILL, number, move), Style.BLUE)
        for move in spot.moves
    ]
