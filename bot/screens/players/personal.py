"""Breaks, and a person's own data."""

from bot.casino.players.breaks import Length
from bot.casino.players.privacy import REMEMBERED_DAYS
from bot.casino.receipts import Ticket
from bot.screens import words
from bot.screens.language import Language, later
from bot.screens.notices import confirmation
from bot.screens.screen import Action, Button, File, Screen, Tone, button_id, lines

_BREAKS = {
    Length.DAY: later("Take a day off?"),
    Length.WEEK: later("Take a week off?"),
    Length.MONTH: later("Take a month off?"),
    Length.YEAR: later("Take a year off?"),
}


def policy_link(lang: Language, url: str) -> str | None:
    label = lang.say("Privacy policy")
    return f"[{label}]({url})" if url else None


def data_menu(lang: Language, privacy_url: str = "") -> Screen:
    text = lines(
        "## " + lang.say("Your data"),
        lang.say(
            "In this server I hold your id and name, your chips and their movements,"
            " your rounds, stats, seasons, tournaments, drill, puzzle answers and preferences,"
            " whether you are still a member, and moderators' notes that name you."
            " You can download all of it, or delete it."
        ),
        policy_link(lang, privacy_url),
    )
    buttons = [
        Button(lang.say_as("button", "Download"), button_id(Action.DOWNLOAD)),
        Button(lang.say("Delete…"), button_id(Action.ASK_DELETE)),
    ]
    return Screen(text, [buttons])


def download(lang: Language, name: str, data: bytes) -> Screen:
    return Screen(lang.say("Here is all that I hold on you in this server."), file=File(name, data))


def too_large(lang: Language, server: int, user: int) -> Screen:
    text = lang.say(
        "Your data is too large for Discord, even compressed."
        " The bot's host can get it for you with {command}.",
        command=f"`blackjack-bot export data --user {user} --server {server}`",
    )
    return Screen(text, tone=Tone.NOTICE)


def ask_to_delete(lang: Language, ticket: Ticket) -> Screen:
    text = lines(
        "## " + lang.say("Delete your data?"),
        lang.say(
            "Your chips, name, stats, titles, drill, puzzle answers and solo rounds in this server go."
            " **This cannot be undone.**"
        ),
        "",
        lang.plural(
            "A keyed hash of your id stays for {count} day, or to the end of a break or bar."
            " If you come back before then, you start at {chips}, with that day's daily spent.",
            "A keyed hash of your id stays for {count} days, or to the end of a break or bar."
            " If you come back before then, you start at {chips}, with that day's daily spent.",
            REMEMBERED_DAYS,
            chips=lang.chips(0),
        ),
        lang.say(
            "You are not ranked for the rest of this week and month, and the hash stays at least that long."
        ),
        lang.say(
            "The amounts stay in the books, and your seats at shared tables stay with their seeds,"
            " no longer linked to you."
        ),
        lang.say("Messages in Discord stay too, such as those in the moderators' log."),
    )
    return Screen(text, confirmation(lang, lang.say("Delete my data"), Action.DELETE, ticket), Tone.NOTICE)


def deleted(lang: Language) -> Screen:
    return Screen(lang.say("Your data in this server is deleted. Thank you for playing."), tone=Tone.EVEN)


def ask_for_break(
    lang: Language, ticket: Ticket, length: Length, until: int, forfeits: bool = False, in_duel: bool = False
) -> Screen:
    text = lines(
        f"## {lang.say(_BREAKS[length])}",
        lang.say("I won't take your bets in this server until {when}.", when=words.moment(until)),
        "",
        lang.say("**Nothing shortens a break**: not you, a moderator or deleting your data."),
        lang.say("**You would lose your place in the tournament**, and your buy-in.") if forfeits else None,
        lang.say("**You would forfeit your duel**, and any stake in it.") if in_duel else None,
    )
    rows = confirmation(lang, lang.say("Start my break"), Action.BREAK, ticket, length)
    return Screen(text, rows, Tone.NOTICE, footer=(lang.say("You can still finish an open hand.")))


def break_started(lang: Language, until: int) -> Screen:
    text = lines(
        "## " + lang.say("Your break has started"),
        lang.say("It ends on {when}. Take care.", when=words.moment(until)),
    )
    return Screen(text, tone=Tone.GOOD)
