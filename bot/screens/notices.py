"""Short answers that belong to no one command."""

from bot.casino.receipts import Ticket
from bot.screens.screen import Action, Button, Rows, Screen, Style, Tone, button_id

FAULT = Screen("Something went wrong on my side, and nothing was changed. Please try again.", tone=Tone.BAD)
FAULT_AFTER_COMMIT = Screen(
    "That was saved, but I could not show it."
    " `/blackjack bet` shows an open hand, `/chips balance` your chips.",
    tone=Tone.BAD,
)
STOPPING = Screen("I am restarting, and nothing was changed. Try again in a moment.", tone=Tone.NOTICE)
SERVERS_ONLY = Screen("I deal only in servers.", tone=Tone.NOTICE)
UNKNOWN = Screen("I don't know that one, and nothing was changed. Try `/blackjack help`.", tone=Tone.NOTICE)
CANCELLED = Screen("Cancelled. Nothing was changed.", tone=Tone.EVEN)
NO_PICTURE = Screen("I can't draw that just now. Try again in a minute.", tone=Tone.NOTICE)


def slow_down(seconds: int) -> Screen:
    return Screen(f"Slow down a little. You can go on in {seconds} s.", tone=Tone.NOTICE)


def confirmation(label: str, action: Action, ticket: Ticket, *arguments: str) -> Rows:
    confirm = Button(label, button_id(action, *ticket, *arguments), Style.RED)
    return [[confirm, Button("Cancel", button_id(Action.CANCEL, *ticket))]]
