"""Short answers that belong to no one command."""

from bot.casino.receipts import Ticket
from bot.screens.language import Language, later
from bot.screens.screen import Action, Button, Rows, Screen, Style, Tone, button_id

FAULT = later("Something went wrong on my side, and nothing was changed. Please try again.")
FAULT_AFTER_COMMIT = later(
    "That was saved, but I could not show it."
    " `/blackjack bet` shows your open hand, and `/chips balance` shows your chips."
)
STOPPING = later("I am restarting, and nothing was changed. Try again in a moment.")
SERVERS_ONLY = later("I deal only in servers.")
UNKNOWN = later("I don't know that one, and nothing was changed. Try `/blackjack help`.")
NOT_A_MEMBER = later("That person is not a member of this server, so nothing was changed.")
CANCELLED = later("Cancelled. Nothing was changed.")
_COMMANDS = {"top": "/chips top", "ledger": "/casino ledger", "coaching": "/blackjack me"}
"""What to use in place of a button, by the word in its id."""


def notice(lang: Language, text: str, tone: Tone = Tone.NOTICE) -> Screen:
    """`text` is one that has been marked with `later`."""
    return Screen(lang.say(text), tone=tone)


def unknown_button(lang: Language, action: str) -> Screen:
    command = _COMMANDS.get(action, "/blackjack help")
    text = lang.say("That button is too old, and nothing was changed. Use `{command}`.", command=command)
    return Screen(text, tone=Tone.NOTICE)


def slow_down(lang: Language, seconds: int) -> Screen:
    text = lang.plural(
        "Slow down a little. You can go on in {count} second.",
        "Slow down a little. You can go on in {count} seconds.",
        seconds,
    )
    return Screen(text, tone=Tone.NOTICE)


def confirmation(lang: Language, label: str, action: Action, ticket: Ticket, *arguments: str) -> Rows:
    confirm = Button(label, button_id(action, *ticket, *arguments), Style.RED)
    return [[confirm, Button(lang.say("Cancel"), button_id(Action.CANCEL, *ticket))]]
