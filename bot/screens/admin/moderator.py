"""What moderators see."""

from collections.abc import Mapping

from bot.casino.admin.moderation import Adjustment, Change, Statement
from bot.model.request import Person
from bot.screens import options, words
from bot.screens.language import Language, later
from bot.screens.play import guide
from bot.screens.screen import Action, Screen, Tone, dotted, lines, page_buttons
from bot.store.encoding import round_name
from bot.store.ledger import Entry, Kind

_KINDS = {
    "start": later("Starting chips"),
    "daily": later("Daily chips"),
    "drill": later("Earned in the drill"),
    "bet": later("Bet placed"),
    "double": later("Bet doubled"),
    "split": later("Pair split"),
    "insure": later("Insurance taken"),
    "payout": later("Paid out"),
    "refund": later("Stake returned"),
    "gift": later("Gift from {name}"),
    "grant": later("Granted by {name}"),
    "take": later("Taken by {name}"),
    "import": later("Imported by {name}"),
    "reset": later("Reset by {name}"),
    "buy_in": later("Tournament buy-in"),
    "buy_in_back": later("Buy-in returned"),
    "prize": later("Tournament prize"),
    "house_prize": later("Added to a pool by the house"),
    "stack": later("Tournament chips"),
}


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
        text, tone=_tone(change), footer=(lang.say("Open rounds keep the old rules.") if changed else None)
    )


def settings(lang: Language, change: Change) -> Screen:
    now, role = change.after, change.after.moderator_role
    mention = f"<@&{role}>"
    play = (
        guide.bet_limits(lang, now),
        lang.say("Hints are **on**.") if now.hints else lang.say("Hints are **off**."),
        lang.say("Suits are **letters**.") if now.suit_letters else lang.say("Suits are **symbols**."),
    )
    chips = (
        lang.say("New players get **{chips}**.", chips=lang.chips(now.starting_chips)),
        lang.say("The daily gives **{chips}**.", chips=lang.chips(now.daily_chips))
        if now.daily_chips
        else lang.say("The daily is **off**."),
        lang.say("Gifts are **on**.") if now.gifts else lang.say("Gifts are **off**."),
        lang.plural(
            "New members wait **{count} day** to give chips or enter a tournament.",
            "New members wait **{count} days** to give chips or enter a tournament.",
            now.newcomer_days,
        )
        if now.newcomer_days
        else lang.say("New members can give chips and enter tournaments **at once**."),
    )
    text = lines(
        "## " + (lang.say("Settings changed") if now != change.before else lang.say("Settings")),
        "### " + lang.say("At the table"),
        *play,
        "### " + lang.say("Chips"),
        *chips,
        "### " + lang.say("Moderators"),
        lang.say("Anyone with Manage Server or {role}.", role=mention)
        if role
        else lang.say("Anyone with Manage Server."),
    )
    return Screen(
        text,
        tone=_tone(change),
        footer=(
            lang.say("To let that role see /casino, allow it under Server Settings → Integrations.")
            if role not in (0, change.before.moderator_role)
            else None
        ),
    )


def channels(lang: Language, change: Change) -> Screen:
    text = lang.say("Rounds may start in any channel.")
    if listed := change.after.channels:
        text = lang.plural(
            "Rounds may start only in {channels}, and in its threads.",
            "Rounds may start only in {channels}, and in their threads.",
            len(listed),
            channels=words.channel_list(listed),
        )
    return Screen(text, tone=_tone(change))


def _tone(change: Change) -> Tone:
    return Tone.PLAIN if change.after == change.before else Tone.GOOD


def adjustment(lang: Language, done: Adjustment) -> Screen:
    wording = later("Took {chips} from {name}, who now has **{balance}**.")
    if done.amount > 0:
        wording = later("Granted {chips} to {name}, who now has **{balance}**.")
    name, balance = words.named(lang, done.member.name), lang.amount(done.balance)
    text = lang.say(wording, chips=lang.chips(abs(done.amount)), name=name, balance=balance)
    return Screen(text, tone=Tone.GOOD)


def bar(lang: Language, member: Person, barred: bool) -> Screen:
    name = words.named(lang, member.name)
    if barred:
        news = lang.say("{name} is barred from betting here.", name=name)
        return Screen(lines(news), tone=Tone.NOTICE, footer=(lang.say("They can still finish an open hand.")))
    news = lang.say("{name} is not barred now.", name=name)
    return Screen(
        lines(news), tone=Tone.GOOD, footer=(lang.say("A break of their own, if any, still holds."))
    )


def ledger(lang: Language, statement: Statement, names: Mapping[int, str]) -> Screen:
    wallet, page = statement.wallet, statement.page
    name = words.named(lang, (wallet and wallet.name) or names.get(statement.user))
    if wallet is None:
        return Screen(lang.say("{name} has no wallet here yet, so there is nothing to show.", name=name))
    text = lines(
        "### " + lang.say("{name} has {chips}", name=name, chips=lang.chips(wallet.balance)),
        *(_entry(lang, each, names) for each in page.rows),
    )
    return Screen(
        text,
        page_buttons(lang, page, Action.LEDGER, statement.user),
        footer=(lang.say("Page {page}, newest first", page=lang.number(page.number + 1))),
    )


def _entry(lang: Language, entry: Entry, names: Mapping[int, str]) -> str:
    reason = words.literal(entry.reason or "")
    return lines(
        f"**{lang.signed(entry.amount)}** · {_cause(lang, entry, names)}",
        lang.say("“{reason}”", reason=reason) if reason else None,
        dotted(words.moment(entry.at), f"`{round_name(entry.round)}`" if entry.round else None),
    )


def _cause(lang: Language, entry: Entry, names: Mapping[int, str]) -> str:
    if entry.kind is Kind.GIFT and entry.amount < 0:
        return lang.say("Gift to {name}", name=words.named(lang, entry.subject_name))
    # With no actor, it was the host or someone who has since deleted their data.
    if entry.kind is Kind.IMPORT and not entry.actor:
        return lang.say("Imported")
    actor = entry.actor_name or (names.get(entry.actor) if entry.actor else None)
    return lang.say(_KINDS[entry.kind.value], name=words.named(lang, actor))
