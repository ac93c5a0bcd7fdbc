"""Who is barred, by whom, why and until when."""

from bot.casino.admin.bars import Bar, Bars
from bot.screens import words
from bot.screens.admin.log_post import bar_end
from bot.screens.language import Language
from bot.screens.screen import Action, Screen, dotted, lines, page_buttons


def bar_list(lang: Language, bars: Bars) -> Screen:
    if not bars.total:
        return Screen(lang.say("Nobody is barred here."))
    title = lang.plural("{count} member is barred", "{count} members are barred", bars.total)
    entries = (dotted(words.mention(lang, bar.user), described(lang, bar)) for bar in bars.page.rows)
    nameless = lang.plural(
        "{count} of them has deleted their data, and cannot be named.",
        "{count} of them have deleted their data, and cannot be named.",
        bars.nameless,
    )
    text = lines(f"### {title}", "\n\n".join(entries) or None)
    buttons = page_buttons(lang, bars.page, Action.BARS)
    return Screen(text, buttons, footer=nameless if bars.nameless else None)


def described(lang: Language, bar: Bar) -> str:
    actor, reason = bar.memo or (None, None)
    by = lang.say("Barred by {name}", name=words.mention(lang, actor))
    return lines(by, words.reason(lang, reason), bar_end(lang, bar.until))
