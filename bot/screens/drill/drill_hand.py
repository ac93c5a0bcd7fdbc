"""The drill's topics from the chart: a hand to play, and a word on how it was played."""

from collections.abc import Iterator

from bot.casino.drill.lessons import Lesson
from bot.casino.drill.questions import HandMark
from bot.coach.grading import Spot
from bot.engine.rules import Move
from bot.screens import art, words
from bot.screens.coaching import phrases, reasons
from bot.screens.language import Language
from bot.screens.play import felt
from bot.screens.screen import Action, Button, button_id, dotted, lines


def question(lang: Language, lesson: Lesson, spot: Spot) -> str:
    prompt = lang.say("You have **{points}**. What's your move?", points=words.points(lang, spot.hand))
    return cards(lang, lesson, spot, prompt)


def cards(lang: Language, lesson: Lesson, spot: Spot, caption: str) -> str:
    return lines(
        dotted(
            "**" + lang.say("Next hand") + "**" if lesson.mark else None, felt.dealer_shows(lang, spot.upcard)
        ),
        art.picture(lang, art.dealer_shown(spot.upcard, lesson.rules), lesson.cards),
        caption,
        art.picture(lang, spot.hand, lesson.cards),
    )


def marking(lang: Language, mark: HandMark) -> Iterator[str]:
    verdict, spot = mark.verdict, mark.verdict.spot
    if mark.right and verdict.played is not verdict.charted:
        # The chart's rule would read as a correction of a right answer.
        # Translators: a fine point is a subtlety. {cards} is such as "king and 2".
        yield lang.say(
            "A fine point, well spotted! With exactly {cards} against a dealer {upcard},"
            " your move beats the chart's.",
            cards=phrases.ranks(lang, spot),
            upcard=words.upcard(lang, spot.upcard),
        )
        return
    yield phrases.rule(lang, verdict)
    if not mark.right:
        yield reasons.why(lang, verdict, mark.chances)
    if verdict.has_fine_point:
        yield phrases.fine_point(lang, verdict.best, spot)
    if not mark.right:
        yield lang.say(
            "Your move costs about {chips} on a bet of {bet}. I'll ask again soon.",
            chips=phrases.average_cost(lang, verdict.cost * phrases.SAMPLE_BET),
            bet=lang.amount(phrases.SAMPLE_BET),
        )


def buttons(lang: Language, number: int, spot: Spot) -> list[list[Button]]:
    def answer(move: Move) -> Button:
        return felt.move_button(lang, move, button_id(Action.DRILL, number, move), spot.moves)

    others = [answer(move) for move in spot.moves if move not in felt.FIRST_ROW]
    return [list(map(answer, felt.FIRST_ROW)), others]
