"""What the coach says: hints, a word after a mistake, and drills."""

from collections.abc import Mapping

from bot.casino.coaching.drill import Lesson
from bot.casino.coaching.hints import Question
from bot.coach.grading import Spot, Verdict
from bot.engine.cards import ACE, value
from bot.engine.chips import CHIP, Chips
from bot.engine.rules import Move
from bot.model.settings import CardStyle
from bot.screens import art, words
from bot.screens.language import ENGLISH, Language
from bot.screens.play import felt
from bot.screens.screen import Action, Button, Screen, Style, Tone, button_id, lines

_DRILL_BET = 100 * CHIP


def hint(question: Question, worth: Mapping[Move, float]) -> Screen:
    spot, bet = question.spot, question.bet
    about = "each answer adds" if Move.DECLINE in worth else "each move wins or loses"
    text = lines(
        f"**{next(iter(worth)).title()}** is best with {art.inline(ENGLISH, spot.hand, question.cards)}"
        f" against {words.upcard(ENGLISH, spot.upcard)}.",
        f"What {about} on average, in chips, on your bet of {words.chips(bet)}:",
        *(f"- {move.title()}: {words.signed(round(each * bet))}" for move, each in worth.items()),
    )
    return Screen(text, [[coaching_button(question.coaching)]])


def tip(lang: Language, verdict: Verdict, bet: Chips) -> str:
    return (
        f"Tip: {verdict.best} beats {verdict.played} {_where(verdict.spot)},"
        f" by {words.about(verdict.cost * bet)} on average."
    )


def situation(holding: str, upcard: int) -> str:
    """`on hard 16 against a 10`."""
    kind, _, number = holding.partition(" ")
    if kind == "insurance":
        return "against an ace"
    if kind == "pair":
        holding = f"a pair of {'ace' if int(number) == ACE else number}s"
    return f"on {holding} against {words.card_value(ENGLISH, upcard)}"


def coaching_button(on: bool) -> Button:
    return Button(f"Turn my tips {words.on_off(not on)}", button_id(Action.COACHING, int(not on)))


def coaching(on: bool) -> Screen:
    if on:
        text = (
            "Tips are on. After a mistake, your result names the better move, for all in the channel to see."
        )
    else:
        text = "Tips are off. Your results say nothing of how you played."
    return Screen(text, [[coaching_button(on)]])


def drill(lesson: Lesson) -> Screen:
    spot, verdict, score = lesson.spot, lesson.verdict, lesson.drill
    text = lines(
        _marking(verdict, lesson.cards) if verdict else "**Drill** · no chips at stake",
        "",
        f"{'Next: the dealer' if verdict else 'Dealer'} shows {words.upcard(ENGLISH, spot.upcard)}",
        art.picture(ENGLISH, (spot.upcard, art.FACE_DOWN), lesson.cards),
        f"You have {words.points(ENGLISH, spot.hand)}. What is best?",
        art.picture(ENGLISH, spot.hand, lesson.cards),
    )
    rows = [
        [
            Button(
                move.title(),
                button_id(Action.DRILL, score.answered, move),
                felt.STYLES.get(move, Style.GREY),
                move in spot.moves,
            )
            for move in row
        ]
        for row in (felt.FIRST_ROW, (Move.SURRENDER, Move.SPLIT))
    ]
    tone = Tone.PLAIN if verdict is None else Tone.BAD if verdict.cost else Tone.GOOD
    return Screen(
        text, rows, tone, f"{score.correct:,} of {score.answered:,} right" if score.answered else None
    )


def _marking(verdict: Verdict, letters: CardStyle) -> str:
    hand = f"{art.inline(ENGLISH, verdict.spot.hand, letters)} against {words.upcard(ENGLISH, verdict.spot.upcard)}"
    if not verdict.cost:
        return f"**Right:** {verdict.best} with {hand}."
    return (
        f"**Not quite:** {verdict.best} with {hand}. To {verdict.played} costs"
        f" {words.about(verdict.cost * _DRILL_BET)} on a bet of {words.chips(_DRILL_BET)}."
        " That hand will come back."
    )


def _where(spot: Spot) -> str:
    return situation(spot.holding, value(spot.upcard))
