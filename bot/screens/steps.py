"""Next steps: buttons that lead on from any message, whoever presses them, and answer in a new one."""

from typing import NamedTuple

from bot.screens.language import Language, later
from bot.screens.screen import Action, Button, Style, button_id


class Step(NamedTuple):
    label: str
    """Marked with `later`."""
    id: str

    def button(self, lang: Language, style: Style = Style.GREY) -> Button:
        return Button(lang.say(self.label), self.id, style)


BET = Step(later("Bet…"), button_id(Action.ASK_BET, 0))
PRIVATE_BET = BET._replace(id=button_id(Action.ASK_PRIVATE_BET))
DAILY = Step(later("Daily chips"), button_id(Action.DAILY_IN_REPLY))
# Translators: a button that opens the daily puzzle.
PUZZLE = Step(later("Puzzle"), button_id(Action.PUZZLE))
PRACTISE = Step(later("Practise"), button_id(Action.PRACTISE))
# Translators: a button that walks through the player's own mistakes.
REVIEW = Step(later("Review"), button_id(Action.REVIEW))
# Translators: a button that shows the strategy chart.
CHART = Step(later("Chart"), button_id(Action.CHART, "", 0))
# Translators: a button that posts a challenge to a duel, which any member can accept.
DUEL = Step(later("Challenge anyone"), button_id(Action.CHALLENGE))


def other_bet(table: int) -> Step:
    return Step(later("Other bet…"), button_id(Action.OTHER_BET, table))


def cancel_challenge(number: int) -> Step:
    return Step(later("Cancel"), button_id(Action.CANCEL_CHALLENGE, number))


def offer(lang: Language, first: Step, *others: Step) -> list[Button]:
    """A row in which the first stands out."""
    return [first.button(lang, Style.GREEN), *(step.button(lang) for step in others)]
