"""What the coach says at the table: a hint before a move, and a tip after a round."""

from bot.casino.coaching.hints import HintQuestion
from bot.coach.chances import chances
from bot.coach.grading import Verdict, follow_chart, worth
from bot.coach.table import ValueTable
from bot.engine.chips import Chips
from bot.engine.rules import Rules
from bot.screens import words
from bot.screens.coaching import phrases, reasons
from bot.screens.language import Language
from bot.screens.players.player_options import tips_button
from bot.screens.screen import Screen, lines


def hint(lang: Language, question: HintQuestion, table: ValueTable) -> Screen:
    spot, bet = question.spot, question.bet
    verdict = follow_chart(table, question.rules, spot)
    if verdict.closed:
        reason = " ".join(
            (phrases.not_open(lang, verdict.closed, spot), phrases.instead(lang, verdict.charted))
        )
    elif spot.holding:
        # Translators: {hand} is such as "hard 16" or "a pair of 8s", and {upcard} is 2 to 10 or "ace".
        reason = lang.say(
            "That's the chart's move for {hand} against a dealer {upcard}.",
            hand=phrases.holding_name(lang, spot.holding),
            upcard=words.upcard(lang, spot.upcard),
        )
    else:
        reason = lang.say("Insurance loses in the long run, whatever you hold.")
    text = lines(
        f"## {words.move_name(lang, verdict.charted)}",
        reason,
        phrases.fine_point(lang, verdict.best, spot) if verdict.has_fine_point else None,
        "",
        lang.say("Average result on your bet of {bet}:", bet=lang.amount(bet)),
        *(
            f"- {words.move_name(lang, move)} **{lang.signed(round(each * bet))}**"
            for move, each in worth(table, spot).items()
        ),
    )
    return Screen(text, [[tips_button(lang, on=not question.coaching)]])


def tip(lang: Language, verdict: Verdict) -> str:
    """On a mistake or else on a fine point, in at most two lines of a phone."""
    if verdict.cost:
        return phrases.rule(lang, verdict)
    return phrases.brief_fine_point(lang, verdict.best, verdict.spot)


def first_blunder(lang: Language, mistake: Verdict, rules: Rules, bet: Chips) -> Screen:
    text = lines(
        f"💡 **{phrases.rule(lang, mistake)}**",
        reasons.why(lang, mistake, chances(rules, mistake.spot)),
        lang.say(
            "On average, your move costs about {chips} on a bet of {bet}.",
            chips=phrases.average_cost(lang, mistake.cost * bet),
            bet=lang.amount(bet),
        ),
    )
    footer = lang.say("I say this only once. With tips on, I name the better move under each result.")
    return Screen(text, [[tips_button(lang, on=True)]], footer=footer)
