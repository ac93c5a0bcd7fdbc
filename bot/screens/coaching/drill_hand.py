"""The drill: a word on the last answer, the next hand, and what it earns."""

from collections.abc import Iterator

from bot.casino.coaching.drill import Lesson
from bot.casino.coaching.drill_pay import Offer
from bot.casino.economy.drill_terms import Unpaid
from bot.coach.grading import Verdict
from bot.engine.chips import CHIP
from bot.engine.rules import Move
from bot.model.refusals import DRILL_ANSWERS, DRILL_PAYMENTS
from bot.screens import art, words
from bot.screens.coaching import phrases
from bot.screens.economy import wallet
from bot.screens.language import Language, later
from bot.screens.play import felt
from bot.screens.screen import Action, Button, Rows, Screen, Style, Tone, button_id, lines

_SAMPLE_BET = 100 * CHIP
_UNPAID = {
    Unpaid.ON_BREAK: later("The drill pays no chips during your break, but you're welcome to practise."),
    Unpaid.BARRED: later("The drill pays no chips while you're barred, but you're welcome to practise."),
    Unpaid.JUST_BACK: later("You deleted your data today, so the drill starts paying {when}."),
    Unpaid.DAY_LIMIT: later("That's all {times} of today's payments. The drill pays again {when}."),
}


def drill(lang: Language, lesson: Lesson) -> Screen:
    spot, verdict, score = lesson.spot, lesson.verdict, lesson.drill
    next_hand, dealer = lang.say("Next hand"), felt.dealer_shows(lang, spot.upcard)
    text = lines(
        f"## {_heading(lang, lesson)}",
        lang.say("You're back in the game. Fancy a bet?") if lesson.back_in_play else None,
        *(f"> {line}" for line in (_marking(lang, verdict) if verdict else ())),
        None if verdict else lang.say("Let's practise. You can't lose a chip here."),
        "",
        f"**{next_hand}** · {dealer}" if verdict else dealer,
        art.picture(lang, (spot.upcard, art.FACE_DOWN), lesson.cards),
        lang.say("You have **{points}**. What's your move?", points=words.points(lang, spot.hand)),
        art.picture(lang, spot.hand, lesson.cards),
        _earnings(lang, lesson.offer, score.earned) if lesson.offer else None,
    )
    tally = lang.say(
        "{correct} of {answered} right",
        correct=lang.number(score.correct),
        answered=lang.number(score.answered),
    )
    return Screen(text, _buttons(lang, lesson), _tone(lesson), tally if score.answered else None)


def _heading(lang: Language, lesson: Lesson) -> str:
    if lesson.verdict is None:
        return lang.say("Drill")
    if lesson.paid:
        return lang.say("Right! Here's {chips}", chips=lang.chips(lesson.paid))
    return lang.say("Not quite") if lesson.verdict.cost else lang.say("Right!")


def _marking(lang: Language, verdict: Verdict) -> Iterator[str]:
    spot = verdict.spot
    if not verdict.cost and verdict.played is not verdict.charted:
        # The chart's rule would read as a correction of a right answer.
        yield lang.say(
            "A fine point, well spotted! With exactly {cards} against a dealer {upcard},"
            " your move beats the chart's.",
            cards=phrases.ranks(lang, spot),
            upcard=words.upcard(lang, spot.upcard),
        )
        return
    yield phrases.rule(lang, verdict)
    if verdict.has_fine_point:
        yield phrases.fine_point(lang, verdict.best, spot)
    if verdict.cost:
        yield lang.say(
            "Your move costs about {chips} on a bet of {bet}. I'll ask again soon.",
            chips=phrases.average_cost(lang, verdict.cost * _SAMPLE_BET),
            bet=lang.amount(_SAMPLE_BET),
        )


def _earnings(lang: Language, offer: Offer, earned: int) -> str:
    if offer.unpaid:
        return lang.say(_UNPAID[offer.unpaid], times=DRILL_PAYMENTS, when=words.moment(offer.next_day, "R"))
    return lang.plural(
        "{count} more right answer earns **{chips}**.",
        "{count} more right answers earn **{chips}**.",
        DRILL_ANSWERS - earned,
        chips=lang.chips(offer.pay),
    )


def _buttons(lang: Language, lesson: Lesson) -> Rows:
    def answer(move: Move, style: Style = Style.GREY) -> Button:
        press = button_id(Action.DRILL, lesson.drill.answered, move)
        return Button(words.move_name(lang, move), press, style, move in lesson.spot.moves)

    first = [answer(Move.HIT, Style.BLUE), answer(Move.STAND, Style.BLUE), answer(Move.DOUBLE)]
    second = [answer(move) for move in (Move.SPLIT, Move.SURRENDER) if move in lesson.spot.moves]
    if lesson.back_in_play:
        second.append(wallet.bet_button(lang, style=Style.GREEN))
    return [first, second] if second else [first]


def _tone(lesson: Lesson) -> Tone:
    if lesson.verdict is None:
        return Tone.PLAIN
    return Tone.GOLD if lesson.paid else Tone.BAD if lesson.verdict.cost else Tone.GOOD
