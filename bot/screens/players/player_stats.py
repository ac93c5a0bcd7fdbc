"""How a player is doing, and why."""

from bot.casino.play.habits import Habit
from bot.casino.players.standings import Standing
from bot.engine.chips import Chips
from bot.screens import steps, words
from bot.screens.coaching import phrases
from bot.screens.drill import topic_list
from bot.screens.language import Language, later
from bot.screens.players import champion_list
from bot.screens.screen import File, Screen, Tone, dotted, lines
from bot.store.drilled import Progress
from bot.store.stats import Point, Stats

_ABOUT_THE_PLOT = later(
    "The plot shows chips won against rounds played. Blue is actual, and dashed yellow is expected."
)


def stats(lang: Language, standing: Standing, picture: bytes | None = None) -> Screen:
    name, totals = words.named(lang, standing.person.name), standing.stats
    titles = champion_list.titles(lang, standing.titles)
    if not totals.rounds:
        nothing = lang.say(
            "{name} has no rounds to count here yet. `/blackjack bet` deals the first.", name=name
        )
        return Screen(
            lines(nothing, titles, *topic_list.latest_scores(lang, standing.trends)),
            [steps.offer(lang, steps.BET)],
        )
    text = lines(
        lang.plural("{name} after {count} round", "{name} after {count} rounds", totals.rounds, name=name),
        f"## {_winnings(lang, totals.won)}",
        _outcomes(lang, totals),
        _accuracy(lang, totals),
        titles,
        _causes(lang, standing),
        "### " + lang.say("Habits to break") if standing.habits else None,
        *(f"- {_habit(lang, habit)}" for habit in standing.habits),
        _progress(lang, standing.drilled) if standing.drilled else None,
        *topic_list.latest_scores(lang, standing.trends),
        *(("", lang.say(_ABOUT_THE_PLOT)) if picture and not lang.locale.in_font else ()),
    )
    file = File("winnings.png", picture, True, _alt_text(lang, standing.curve[-1])) if picture else None
    tone = Tone.GOOD if totals.won > 0 else Tone.BAD if totals.won else Tone.EVEN
    return Screen(text, [steps.offer(lang, steps.REVIEW)], tone, _records(lang, totals), file)


def _winnings(lang: Language, won: Chips) -> str:
    if won > 0:
        return lang.say("Up {chips}", chips=lang.chips(won))
    return lang.say("Down {chips}", chips=lang.chips(-won)) if won else lang.say("All square")


def _outcomes(lang: Language, totals: Stats) -> str:
    counts = (
        lang.plural("{count} win", "{count} wins", totals.wins),
        lang.plural("{count} loss", "{count} losses", totals.losses),
        lang.plural("{count} push", "{count} pushes", totals.pushes),
    )
    return " · ".join(counts)


def _records(lang: Language, totals: Stats) -> str:
    records = (
        lang.plural("{count} blackjack", "{count} blackjacks", totals.blackjacks),
        lang.say("best win {amount}", amount=lang.amount(totals.best_win)) if totals.best_win else None,
        lang.say("{amount} staked", amount=lang.amount(totals.staked)),
        lang.say(
            "longest runs {won} won and {lost} lost",
            won=lang.number(totals.best_streak),
            lost=lang.number(totals.worst_streak),
        ),
        _streak(lang, totals.streak),
    )
    return " · ".join(filter(None, records))


def _streak(lang: Language, streak: int) -> str | None:
    if streak > 0:
        return lang.plural("now on {count} win", "now on {count} wins", streak)
    return lang.plural("now on {count} loss", "now on {count} losses", -streak) if streak else None


def _causes(lang: Language, standing: Standing) -> str:
    split = standing.split
    return lines(
        "### " + lang.say("How it adds up"),
        "- " + lang.say("House edge **{amount}**", amount=lang.signed(split.edge)),
        "- " + lang.say("Mistakes **{amount}**", amount=lang.signed(split.mistakes)),
        "- " + lang.say("Luck **{amount}**", amount=lang.signed(split.luck)),
    )


def _accuracy(lang: Language, totals: Stats) -> str:
    if not totals.moves:
        return lang.say("**Accuracy** starts with the first move made without a hint.")
    return lang.plural(
        "**Accuracy {share}** over {count} move",
        "**Accuracy {share}** over {count} moves",
        totals.moves,
        share=lang.percent(totals.best_moves / totals.moves),
    )


def _habit(lang: Language, habit: Habit) -> str:
    did = phrases.did(lang, habit.played, habit.holding, habit.upcard)
    toll = phrases.toll(lang, habit.times, habit.cost)
    return f"{did} **{phrases.instead(lang, habit.instead, habit.closed)}** {toll}"


def _progress(lang: Language, drilled: Progress) -> str:
    def score(right: int, met: int) -> str:
        return dotted(
            lang.say("{correct} of {answered} right", correct=right, answered=met),
            lang.percent(right / met, 0),
        )

    since = lang.say("none has come up yet")
    if drilled.met_since:
        since = f"**{score(drilled.right_since, drilled.met_since)}**"
    return lines(
        "### " + lang.say("Drilled mistakes, at the table"),
        "- " + lang.say("Before: {score}", score=score(drilled.right_before, drilled.met_before)),
        "- " + lang.say("Since: {score}", score=since),
    )


def _alt_text(lang: Language, latest: Point) -> str:
    return lang.plural(
        "A graph of chips won over {count} round. It ends at {won}; average luck would give {expected}.",
        "A graph of chips won over {count} rounds. It ends at {won}; average luck would give {expected}.",
        latest.rounds,
        won=lang.signed(latest.won),
        expected=lang.signed(round(latest.expected)),
    )
