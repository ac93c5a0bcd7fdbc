"""What a moderator is told of a change to the rules, or to a member."""

from bot.casino.admin.moderation import Adjustment, Change
from bot.model.request import Person
from bot.screens import options, words
from bot.screens.admin.log_post import bar_end
from bot.screens.admin.settings_page import tone
from bot.screens.language import Language, later
from bot.screens.play import guide
from bot.screens.screen import Screen, Tone, lines


def rules(lang: Language, change: Change, edge_before: float | None, edge_after: float | None) -> Screen:
    changed = change.before.rules != change.after.rules
    was = None
    if changed and edge_before is not None and edge_after is not None:
        was = lang.say("Before this change it was {edge}.", edge=lang.percent(edge_before, 3))
    text = lines(
        "## " + (lang.say("Rules changed") if changed else lang.say("House rules")),
        options.rules_in_full(lang, change.after.rules),
        None if edge_after is None else guide.house_edge(lang, edge_after),
        was,
    )
    return Screen(
        text, tone=tone(change), footer=(lang.say("Open rounds keep the old rules.") if changed else None)
    )


def adjustment(lang: Language, done: Adjustment) -> Screen:
    wording = later("Took {chips} from {name}, who now has **{balance}**.")
    if done.amount > 0:
        wording = later("Granted {chips} to {name}, who now has **{balance}**.")
    name, balance = words.named(lang, done.member.name), lang.amount(done.balance)
    text = lang.say(wording, chips=lang.chips(abs(done.amount)), name=name, balance=balance)
    if done.amount < 0 and done.at_stake:
        staked = lang.chips(done.at_stake)
        text = lines(text, lang.say("They also have {chips} in play, out of reach for now.", chips=staked))
    return Screen(text, tone=Tone.GOOD)


def barred(lang: Language, member: Person, until: int | None) -> Screen:
    news = lang.say(
        "{name} is barred from betting, claiming and giving chips here, and is off the boards.",
        name=words.named(lang, member.name),
    )
    footer = lang.say("They can still finish an open hand.")
    return Screen(lines(news, bar_end(lang, until)), tone=Tone.NOTICE, footer=footer)


def bar_lifted(lang: Language, member: Person) -> Screen:
    news = lang.say("{name} is not barred now.", name=words.named(lang, member.name))
    return Screen(news, tone=Tone.GOOD, footer=lang.say("A break of their own, if any, still holds."))
