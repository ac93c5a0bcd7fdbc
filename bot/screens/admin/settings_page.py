"""A server's settings on one page, and its list of channels."""

from typing import Any, assert_never

from bot.casino.admin.moderation import Change
from bot.model.languages import LANGUAGES
from bot.model.settings import SETTINGS, Amount, Count, Input, Settings
from bot.screens import words
from bot.screens.admin.setting_text import SECTIONS
from bot.screens.language import Language
from bot.screens.screen import Screen, Tone, dotted, lines

_LABELS = {name: label for section in SECTIONS.values() for name, label in section.items()}


def settings(lang: Language, change: Change) -> Screen:
    before, after = change.before, change.after
    parts = ["## " + (lang.say("Settings changed") if after != before else lang.say("Settings"))]
    for heading, names in SECTIONS.items():
        parts.append("### " + lang.say(heading))
        parts += (setting_line(lang, name, getattr(before, name), getattr(after, name)) for name in names)
    if change.overdue_posts and after.log_channel and not change.log_chosen:
        warning = lang.plural(
            "{count} post is overdue in the log. Check my permissions there, then set `log_channel` again.",
            "{count} posts are overdue in the log. Check my permissions there, then set `log_channel` again.",
            change.overdue_posts,
        )
        parts += ["", f"⚠️ {warning}"]
    footer = lang.say("See also /casino rules and /casino channels.")
    if after.moderator_role not in (0, before.moderator_role):
        footer = lang.say("To let that role see /casino, allow it under Server Settings → Integrations.")
    return Screen(lines(*parts), tone=tone(change), footer=footer)


def setting_line(lang: Language, name: str, before: Any, after: Any) -> str:
    value = f"**{_value(lang, SETTINGS[name], after)}**"
    if before != after:
        value = f"{_value(lang, SETTINGS[name], before)} → {value}"
    # Translators: A line of the settings page, such as "Smallest bet: 10".
    return lang.say("{setting}: {value}", setting=lang.say(_LABELS[name]), value=value)


def _value(lang: Language, takes: Amount | Count | Input, value: Any) -> str:
    unset = lang.say_as("setting", "none")
    match takes:
        case Amount():
            return lang.amount(value)
        case Count():
            return lang.number(value)
        case Input.SWITCH:
            return lang.say_as("setting", "on") if value else lang.say_as("setting", "off")
        case Input.ROLE:
            return f"<@&{value}>" if value else unset
        case Input.CHANNEL:
            return words.channel_list([value]) if value else unset
        case Input.SYMBOL:
            return value or unset
        case Input.LANGUAGE:
            # Translators: The value of "Language" when each message follows the person who opened it.
            return LANGUAGES.get(value) or lang.say_as("setting", "automatic")
        case _:
            assert_never(takes)


def channels(lang: Language, change: Change) -> Screen:
    after = change.after
    if not after.channels:
        return Screen(where_without_a_list(lang, after.channels_deleted), tone=tone(change))
    text = lines(
        "### " + lang.say("Rounds may start only in"),
        *(
            f"- {dotted(words.channel_list([each]), _own_limits(lang, after, each))}"
            for each in after.channels
        ),
    )
    small_print = (
        lang.say("A thread follows its channel, and a channel its category."),
        lang.say("The numbers are a channel's own bet limits.") if after.channel_limits else None,
    )
    return Screen(text, tone=tone(change), footer=lines(*small_print))


def where_without_a_list(lang: Language, deleted: bool) -> str:
    if deleted:
        return lang.say(
            "Rounds can't start anywhere, as every listed channel has been deleted."
            " A moderator can run `/casino channels` with `add` or `everywhere`."
        )
    return lang.say("Rounds may start in any channel.")


def _own_limits(lang: Language, settings: Settings, channel: int) -> str | None:
    if (there := settings.at((channel,))) is settings:
        return None
    return f"**{lang.amount(there.min_bet)}–{lang.amount(there.max_bet)}**"


def tone(change: Change) -> Tone:
    return Tone.PLAIN if change.after == change.before else Tone.GOOD
