"""A server's economy, in words that say all that its plot shows."""

from bot.casino.admin.inflation import ChipSource, Economy
from bot.screens.language import Language, later
from bot.screens.screen import File, Screen, lines

SOURCE_TEXT = {
    ChipSource.START: later("Starting chips"),
    ChipSource.DAILY: later("Daily chips"),
    ChipSource.DRILL: later("Earned in the drill"),
    ChipSource.GRANTS: later("Grants"),
    ChipSource.TAKES: later("Takes"),
    ChipSource.PRIZES: later("Tournament prizes"),
    ChipSource.REPLACEMENTS: later("Imports and resets"),
    # Translators: What all players together have won from the house, or lost to it.
    ChipSource.HOUSE: later("Against the house"),
}


def report(lang: Language, economy: Economy, picture: bytes | None = None) -> Screen:
    then, now = economy.held[0], economy.held[-1]
    title = lang.say("Members hold {chips}", chips=lang.chips(now))
    change = lang.signed(now - then)
    if then:
        change += f" ({'+' * (now > then)}{lang.percent((now - then) / then)})"
    # Numbered, as the plot's bars are where its font lacks the script.
    sources = (
        f"{number}. {lang.say(SOURCE_TEXT[source])} · **{lang.signed(amount)}**"
        for number, (source, amount) in enumerate(economy.sources.items(), start=1)
    )
    share = lang.percent(economy.richest / (now or 1), 0)
    text = lines(
        f"### {title}",
        lang.say("The richest ten hold **{share}** of that.", share=share) if now else None,
        "### " + lang.say("In the last four weeks"),
        lang.plural("**{count}** member played.", "**{count}** members played.", economy.players),
        lang.say("Change in chips: **{change}**", change=change),
        *sources,
    )
    in_play = lang.say("The total includes {chips} in play.", chips=lang.chips(economy.in_play))
    ownerless = lang.say(
        "The total counts {chips} left by members who deleted their data.",
        chips=lang.chips(economy.ownerless),
    )
    footer = lines(in_play if economy.in_play else None, ownerless if economy.ownerless else None)
    described = lang.say("A plot of the chips held over four weeks, and of what changed them.")
    file = File("economy.png", picture, alt_text=described) if picture else None
    return Screen(text, footer=footer, file=file)
