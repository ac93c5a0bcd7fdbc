"""A post in the moderators' log: who did what, why and when."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from bot.engine.rules import Rules
from bot.screens import options, words
from bot.screens.admin import calendar_page, settings_page
from bot.screens.admin.import_preview import undo_button
from bot.screens.language import Language, later
from bot.screens.screen import Screen, Tone, dotted, lines
from bot.store.log_posts import Event, LogPost

_HEADLINES = {
    Event.SETTINGS: later("{moderator} changed the settings."),
    Event.RULES: later("{moderator} changed the rules."),
    Event.LOG_MOVED_HERE: later("{moderator} moved the log to this channel."),
    Event.CHANNELS: later("{moderator} changed where rounds may start."),
    Event.CHANNELS_DELETED: later("The list of channels where rounds may start has changed."),
    Event.GRANT: later("{moderator} granted {chips} to {member}."),
    Event.PRIZE: later("{moderator} granted {chips} to each of these members:"),
    Event.TAKE: later("{moderator} took {chips} from {member}."),
    # Translators: To bar a member is to ban them from the game, not from the server.
    Event.BAR: later("{moderator} barred {member}."),
    Event.LIFT: later("{moderator} lifted the bar on {member}."),
    Event.IMPORT: later("{moderator} imported balances."),
    Event.HOST_IMPORT: later("The bot's host imported balances."),
    Event.RESET: later("{moderator} reset everyone's chips."),
    Event.RESET_MEMBER: later("{moderator} reset the chips and stats of {member}."),
    Event.UNDO: later("{moderator} undid an import or a reset."),
    Event.TOURNAMENT: later("{moderator} opened a tournament."),
    Event.NEXT_STAGE: later("{moderator} ended a stage of the tournament early."),
    Event.CALL_OFF: later("{moderator} called off the tournament."),
    Event.GIVEN_UP: later("I could no longer post in {channel}, so play there was called off."),
    Event.CALENDAR: later("{moderator} changed the calendar."),
    Event.SERIES: later("{moderator} set a series of tournaments."),
    Event.SERIES_STOPPED: later("{moderator} stopped the series of tournaments."),
    Event.SERIES_PAUSED: calendar_page.PAUSED,
    Event.SKIPPED: later("The tournament of {start} was skipped, as another was still open."),
    Event.MISSED: later("The tournament of {start} was not held, as I was away."),
    Event.ROLE_FAILED: later("The champion's role needs attention."),
}
_STAGES_ENDED = {
    "entry": later("The heats have begun."),
    "heats": later("The heats are over."),
    "final": later("The final is over."),
}
_TONES = {
    **dict.fromkeys((Event.GRANT, Event.PRIZE, Event.IMPORT, Event.HOST_IMPORT, Event.TOURNAMENT), Tone.GOLD),
    **dict.fromkeys((Event.TAKE, Event.BAR, Event.RESET, Event.RESET_MEMBER, Event.CALL_OFF), Tone.BAD),
}


def post(
    lang: Language, waiting: LogPost, names: Mapping[int, str], winners: Sequence[int | None] = ()
) -> Screen:
    headline = lang.say(
        _HEADLINES[waiting.event],
        moderator=words.named(lang, names.get(waiting.actor or 0)),
        member=words.named(lang, names.get(waiting.subject or 0)),
        chips=lang.chips(waiting.details.get("amount", 0)),
        channel=f"<#{waiting.details.get('channel')}>",
        start=words.moment(waiting.details.get("start", 0)),
    )
    # Anyone can take another's name, so the mentions say who is meant.
    people = (f"<@{user}>" for user in (waiting.actor, waiting.subject) if user)
    text = lines(
        headline,
        " ".join(words.mention(lang, user) for user in winners) or None,
        words.reason(lang, waiting.reason),
        *_details(lang, waiting.event, waiting.details),
        "",
        " → ".join(people) or None,
        words.moment(waiting.at),
    )
    return Screen(text, undo_button(lang, waiting.details.get("undo")), _TONES.get(waiting.event, Tone.PLAIN))


def _details(lang: Language, event: Event, details: Mapping[str, Any]) -> Iterator[str]:
    match event:
        case Event.SETTINGS:
            yield from (settings_page.setting_line(lang, name, *values) for name, values in details.items())
        case Event.RULES:
            before, after = (options.rule_phrases(lang, Rules(**details[key])) for key in ("before", "after"))
            if gone := [phrase for phrase in before if phrase not in after]:
                # Translators: {rules} lists the rules of the game that no longer hold.
                yield lang.say("Before: {rules}", rules=dotted(*gone))
            # A rule that goes back to the usual has no phrase, and then only the whole list tells.
            new = [phrase for phrase in after if phrase not in before]
            yield lang.say("Now: **{rules}**", rules=dotted(*new or after))
        case Event.CHANNELS:
            yield from _channels(lang, details)
        case Event.CHANNELS_DELETED:
            yield lang.plural(
                "{count} channel was deleted.", "{count} channels were deleted.", details["deleted"]
            )
            if not details["left"]:
                yield settings_page.where_without_a_list(lang, deleted=True)
        case Event.GRANT | Event.TAKE:
            # Translators: "They" is one member, who has just been granted chips or had some taken.
            yield lang.say("They now have {chips}.", chips=lang.chips(details["balance"]))
        case Event.BAR:
            yield bar_end(lang, details["until"])
        case Event.IMPORT | Event.HOST_IMPORT | Event.RESET | Event.RESET_MEMBER | Event.UNDO:
            yield lang.plural(
                "{count} wallet was set, to {chips} in all.",
                "{count} wallets were set, to {chips} in all.",
                details["wallets"],
                chips=lang.chips(details["total"]),
            )
            # Translators: The sum of the same wallets before they were set.
            yield lang.say("Before that, the total was {chips}.", chips=lang.chips(details["before"]))
        case Event.TOURNAMENT | Event.SERIES:
            if event is Event.SERIES:
                yield calendar_page.repeats(lang, details["every"], details["start"])
            yield lang.say(
                "It is in {channel}. The buy-in is {buy_in}, and the house adds {prize}.",
                channel=words.channel_list([details["channel"]]),
                buy_in=lang.chips(details["buy_in"]),
                prize=lang.chips(details["prize"]),
            )
        case Event.CALENDAR:
            yield from (calendar_page.setting_line(lang, name, *values) for name, values in details.items())
        case Event.SERIES_PAUSED:
            yield lang.say(calendar_page.HOW_TO_RESUME)
        case Event.ROLE_FAILED:
            yield calendar_page.role_failure(lang, details["role"], details["step"], details["fault"])
        case Event.NEXT_STAGE:
            yield lang.say(_STAGES_ENDED[details["stage"]])


def _channels(lang: Language, details: Mapping[str, Any]) -> Iterator[str]:
    if details["removed"]:
        # Translators: These channels were taken off the list of those where rounds may start.
        yield lang.say("Off the list: {channels}", channels=words.channel_list(details["removed"]))
    if (added := details["added"]) and not details["limits"]:
        yield lang.say(
            "On the list: {channel}, with no bet limits of its own", channel=words.channel_list([added])
        )
    elif added:
        least, most = details["limits"]
        yield lang.say(
            "On the list: {channel}, with bets from {least} to {most}",
            channel=words.channel_list([added]),
            least=lang.amount(least),
            most=lang.chips(most),
        )
    if details["everywhere"]:
        yield settings_page.where_without_a_list(lang, deleted=False)


def bar_end(lang: Language, until: int | None) -> str:
    if until is None:
        return lang.say("The bar holds until a moderator lifts it.")
    return lang.say("The bar ends on {until}.", until=words.moment(until))
