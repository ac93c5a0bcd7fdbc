"""The review: a player's own mistakes, one at a time. It never says how a hand turned out."""

from bot.casino.coaching.review import LESSON_SIZE, Mistake, Review
from bot.coach.chances import chances
from bot.screens import art, options, steps, words
from bot.screens.coaching import phrases, reasons
from bot.screens.language import Language
from bot.screens.play import felt
from bot.screens.screen import Action, Button, Screen, Style, Tone, button_id, dotted, lines


def page(lang: Language, review: Review, number: int) -> Screen:
    if not review.mistakes:
        return _nothing_to_review(lang, review)
    last = len(review.mistakes) - 1
    number = min(number, last)
    back = Button(lang.say("Previous"), button_id(Action.REVIEW_PAGE, max(number - 1, 0)), live=number > 0)
    on = Button(lang.say("Next"), button_id(Action.REVIEW_PAGE, number + 1), live=number < last)
    ends_lesson = number == last or (number + 1) % LESSON_SIZE == 0
    drill = Button(
        lang.say("Drill these"),
        button_id(Action.DRILL_MISTAKES, number),
        Style.GREEN if ends_lesson else Style.GREY,
    )
    played = review.mistakes[number].worst.played
    footer = lines(
        dotted(words.moment(played.at, "R"), lang.say("Costs are averages, whatever came next.")),
        rules_then(lang, review, number),
    )
    return Screen(story(lang, review, number), [[back, on, drill]], footer=footer)


def story(lang: Language, review: Review, number: int) -> str:
    """For Discord and the terminal alike."""
    mistake, style = review.mistakes[number], review.of.cards
    played, verdict = mistake.worst
    spot = played.spot
    heading = lang.say("Mistake {number} of {count}", number=number + 1, count=len(review.mistakes))
    return lines(
        f"## {heading}",
        felt.dealer_shows(lang, spot.upcard),
        art.picture(lang, art.dealer_shown(spot.upcard, played.rules), style),
        lang.say(
            # Translators: {move} is a button's label, such as "Stand".
            "You had **{points}**, and chose **{move}**.",
            points=words.points(lang, spot.hand),
            move=words.move_name(lang, played.move),
        ),
        art.picture(lang, spot.hand, style),
        f"**{phrases.rule(lang, verdict)}**",
        reasons.why(lang, verdict, chances(played.rules, spot)),
        _toll(lang, mistake),
    )


def rules_then(lang: Language, review: Review, number: int) -> str | None:
    """Only if they are not today's, under which the right move may be another."""
    rules = review.mistakes[number].worst.played.rules
    return None if rules == review.of.rules else options.rules_in_brief(lang, rules)


def _toll(lang: Language, mistake: Mistake) -> str:
    worst = lang.say(
        "It cost about **{chips}** on your bet of {bet}.",
        chips=phrases.average_cost(lang, mistake.worst.cost),
        bet=lang.amount(mistake.worst.played.bet),
    )
    return worst if mistake.times == 1 else f"{worst} {phrases.toll(lang, mistake.times, mistake.cost)}"


def _nothing_to_review(lang: Language, review: Review) -> Screen:
    rows = [steps.offer(lang, steps.BET, steps.PRACTISE)]
    if not review.of.rounds:
        return Screen(lang.say("You have no past rounds here yet. `/blackjack bet` deals you in."), rows)
    text = lang.plural(
        "No mistakes in your last {count} round!",
        "No mistakes in your last {count} rounds!",
        len(review.of.rounds),
    )
    return Screen(text, rows, Tone.GOLD)
