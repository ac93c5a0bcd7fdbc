"""A server's calendar on one page, and what its moderators are told of a series and of the role."""

from collections.abc import Iterator
from datetime import datetime
from zoneinfo import ZoneInfo

from bot.casino.admin.scheduling import Overview
from bot.casino.contests.series import Begun, Repeat
from bot.model.periods import date_of
from bot.model.refusals import RoleFault
from bot.model.zones import LABEL_MARK, Zone
from bot.screens import words
from bot.screens.language import Language, later
from bot.screens.screen import Action, Button, Rows, Screen, Style, Tone, button_id, lines
from bot.store.calendars import ChannelFault
from bot.store.crowns import RoleStep

REPEAT_LABELS = {Repeat.DAILY: later("Every day"), Repeat.WEEKLY: later("Every week")}
PAUSED = later("Nobody played the last three tournaments, so the series is paused.")
HOW_TO_RESUME = later("A moderator can resume it with `/casino calendar`.")
ROLE_FAULTS = {
    RoleFault.OUT_OF_REACH: later(
        "In Server Settings → Roles, give my role Manage Roles and drag it above the champion's role."
        " Then choose `champion_role` again."
    ),
    RoleFault.MODERATES: later(
        "The champion's role must not be the moderator role, or have any moderating permission,"
        " even in one channel. A new role with no permissions will do."
    ),
    RoleFault.AUTOMATIC: later("Discord decides who has that role. Make a new role for the champion."),
    RoleFault.NOT_THEIRS: later(
        "You can choose only a role that you could give yourself."
        " That takes Manage Roles, and a role of your own above it."
    ),
    RoleFault.DELETED: later("That role has been deleted. Choose another with `champion_role`."),
    RoleFault.TWO_FACTORS: later(
        "This server requires two-factor sign-in, so the bot's host must turn it on for their account."
        " Then choose `champion_role` again."
    ),
}
_CHANNEL_FAULTS = {
    ChannelFault.DELETED: later("That channel has been deleted. Choose another."),
    ChannelFault.REFUSED: later(
        "I can't post in that channel. Give me View Channel and Send Messages there, and choose it again."
    ),
}
_SERIES_FAULTS = {
    # An archived thread is not in the cache, so it may be missing and still exist.
    ChannelFault.DELETED: later(
        "I can't find that channel. If it was deleted, set the series again in another."
    ),
    ChannelFault.REFUSED: later("I can't post in that channel. Let me, or set the series again in another."),
}
_STEPS = {
    RoleStep.GIVE: later("I could not give {role} to the champion."),
    RoleStep.TAKE: later("I could not take {role} from the last champion."),
}
_LABELS = {"zone": later("Time zone"), "channel": later("Morning post"), "role": later("Champion's role")}


def calendar(lang: Language, shown: Overview, series_fault: ChannelFault | None = None) -> Screen:
    own = shown.calendar
    is_whole = own.channel and own.role and shown.zone != Zone().name
    how = lang.say("Set these with the options `time_zone`, `channel` and `champion_role`.")
    failures = (
        f"⚠️ {role_failure(lang, each.role, each.step, each.fault)}"
        for each in shown.failed
        if each.step and each.fault
    )
    text = lines(
        "## " + lang.say("Calendar"),
        setting_line(lang, "zone", shown.zone, shown.zone),
        setting_line(lang, "channel", own.channel, own.channel),
        _next_post(lang, shown),
        setting_line(lang, "role", own.role, own.role),
        *list(dict.fromkeys(failures))[:2],
        None if is_whole else f"-# {how}",
        "### " + lang.say("Tournaments"),
        *_series(lang, shown, series_fault),
        *(f"- {words.moment(each.start, 'F')}" for each in shown.coming),
    )
    return Screen(text, _buttons(lang, shown))


def series_begun(lang: Language, begun: Begun) -> Screen:
    text = lines(
        f"**{repeats(lang, begun.every, begun.start)}**",
        lang.say("Each board opens in this channel a day ahead, or when the tournament before it ends."),
        lang.say("It replaces the earlier series.") if begun.replaced else None,
        lang.say("Another tournament is open. If it still is at a start, that date is skipped.")
        if begun.waits
        else None,
    )
    return Screen(text, tone=Tone.GOOD, footer=zone_note(lang, begun.zone))


def zone_note(lang: Language, zone: str) -> str:
    return lang.say(
        "The server's time zone is {zone}. `/casino calendar` shows what is coming.", zone=words.literal(zone)
    )


def repeats(lang: Language, every: int, start: int) -> str:
    if every == 1:
        return lang.say("A tournament every day, from {when}.", when=words.moment(start, "F"))
    return lang.say("A tournament every week, from {when}.", when=words.moment(start, "F"))


def setting_line(lang: Language, name: str, before: str | int, after: str | int) -> str:
    def value(chosen: str | int) -> str:
        if not chosen:
            return lang.say_as("setting", "none")
        return {"channel": f"<#{chosen}>", "role": f"<@&{chosen}>"}.get(name) or words.literal(str(chosen))

    change = f"{value(before)} → " * (before != after) + f"**{value(after)}**"
    return lang.say("{setting}: {value}", setting=lang.say(_LABELS[name]), value=change)


def role_failure(lang: Language, role: int, step: RoleStep, fault: RoleFault) -> str:
    return f"{lang.say(_STEPS[step], role=f'<@&{role}>')} {lang.say(ROLE_FAULTS[fault])}"


def example_starts(lang: Language, day: int) -> str:
    return f"`{lang.date(date_of(day), 'cccc')} 20:00`, `8pm`, `{date_of(day)} 20:00`"


def zone_label(name: str, now: float) -> str:
    """With the time there, by which a moderator can tell that it is theirs."""
    return f"{name}{LABEL_MARK}{datetime.fromtimestamp(now, ZoneInfo(name)):%H:%M}"


def _next_post(lang: Language, shown: Overview) -> str | None:
    if not shown.calendar.channel:
        return None
    if fault := shown.calendar.fault:
        return f"⚠️ {lang.say(_CHANNEL_FAULTS[fault])}"
    return "-# " + lang.say(
        "Next: {when}, if anyone plays the day before.", when=words.moment(shown.next_post)
    )


def _series(lang: Language, shown: Overview, fault: ChannelFault | None) -> Iterator[str]:
    if (series := shown.series) is None:
        yield lang.say("None repeats. Try `/casino tournament` with `at` and `repeat`.")
        return
    rhythm = lang.say(REPEAT_LABELS[Repeat.DAILY if series.every == 1 else Repeat.WEEKLY])
    yield f"**{rhythm}** · {words.channel_list([series.channel])}"
    if series.paused:
        yield f"⚠️ {lang.say(PAUSED)}"
    if fault:
        yield f"⚠️ {lang.say(_SERIES_FAULTS[fault])}"


def _buttons(lang: Language, shown: Overview) -> Rows:
    """They keep their places, so that a double tap clears nothing else."""
    own, series = shown.calendar, shown.series
    rows = [
        [
            Button(lang.say("Stop posts"), button_id(Action.STOP_POSTS), live=bool(own.channel)),
            Button(lang.say("Stop series"), button_id(Action.STOP_SERIES), live=bool(series)),
        ],
        [
            Button(lang.say("Clear role"), button_id(Action.CLEAR_ROLE), live=bool(own.role)),
            Button(lang.say("Use UTC"), button_id(Action.CLEAR_ZONE), live=shown.zone != Zone().name),
        ],
    ]
    if series and series.paused:
        rows.append([Button(lang.say("Resume series"), button_id(Action.RESUME_SERIES), Style.GREEN)])
    return rows if any(button.live for row in rows for button in row) else ()
