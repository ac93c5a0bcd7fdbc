"""Breaks, and a person's own data."""

from bot.casino.economy.breaks import Length
from bot.casino.economy.privacy import REMEMBERED_DAYS
from bot.casino.receipts import Ticket
from bot.screens import words
from bot.screens.language import ENGLISH
from bot.screens.notices import confirmation
from bot.screens.screen import Action, Button, File, Screen, Tone, button_id, lines

DATA = Screen(
    "In this server I hold your id and name, your chips and their movements, your rounds, stats and drill."
    " You can download all of it, or delete it.",
    [[Button("Download", button_id(Action.DOWNLOAD)), Button("Delete…", button_id(Action.ASK_DELETE))]],
)
DELETED = Screen("Your data in this server is deleted.", tone=Tone.EVEN)
TOO_LARGE = Screen(
    "Your data is too large for Discord, even compressed. Ask the bot's host for it.", tone=Tone.NOTICE
)


def download(name: str, data: bytes) -> Screen:
    return Screen("All that I hold on you in this server.", file=File(name, data))


def ask_to_delete(ticket: Ticket) -> Screen:
    text = lines(
        "**Delete your data in this server?** This cannot be undone.",
        "- Your chips, name, stats, drill and solo rounds go.",
        "- The amounts stay in the books, and your seats at shared tables stay with their seeds,"
        " no longer linked to you.",
        f"- A keyed hash of your id stays for {REMEMBERED_DAYS} days, or to the end of a break or bar."
        " If you come back before then, you start at 0 chips, with that day's daily spent.",
    )
    return Screen(text, confirmation(ENGLISH, "Delete my data", Action.DELETE, ticket), Tone.NOTICE)


def ask_for_break(ticket: Ticket, length: Length, until: int) -> Screen:
    text = (
        f"**Take a break for a {length}?** You could not bet in this server until {words.moment(until)}."
        " Nothing shortens a break: not you, a moderator or deleting your data. An open hand can be finished."
    )
    return Screen(text, confirmation(ENGLISH, "Start my break", Action.BREAK, ticket, length), Tone.NOTICE)


def break_started(until: int) -> Screen:
    return Screen(f"Your break has started, and ends {words.moment(until)}. Take care.", tone=Tone.GOOD)
