"""The words for each rule and each setting. The slash options and the command line's help use them too."""

from collections.abc import Callable
from typing import Any, NamedTuple

from bot.engine.rules import MAX_HANDS, Rules
from bot.screens import words
from bot.screens.screen import lines


class RuleText(NamedTuple):
    description: str
    in_full: Callable[[Any], str]
    in_brief: Callable[[Any], str]


RULE_TEXT = {
    "decks": RuleText(
        "Decks in the shoe",
        lambda decks: f"{words.counted(decks, 'deck')}, shuffled afresh for every round",
        lambda decks: words.counted(decks, "deck"),
    ),
    "blackjack_pays": RuleText(
        "What a blackjack wins",
        lambda pays: f"Blackjack pays {pays}; insurance pays 2:1",
        lambda pays: f"blackjack pays {pays}",
    ),
    "soft17": RuleText(
        "What the dealer does on soft 17",
        lambda move: f"The dealer {move}s on soft 17, and peeks for blackjack",
        lambda move: f"dealer {move}s on soft 17",
    ),
    "das": RuleText(
        "Allow doubling after a split",
        lambda on: (
            f"Double on any two cards, {'also' if on else 'but not'} after a split\n"
            f"- Split up to {MAX_HANDS} hands; split aces get one card each"
        ),
        lambda on: "double after split" if on else "no double after split",
    ),
    "surrender": RuleText(
        "Allow late surrender",
        lambda on: "Late surrender, on the first two cards" if on else "No surrender",
        lambda on: "surrender" if on else "no surrender",
    ),
}
SETTING_TEXT = {
    "min_bet": "The smallest bet",
    "max_bet": "The largest bet",
    "starting_chips": "What a new player gets",
    "daily_chips": "What /chips daily gives; 0 turns it off",
    "gifts": "Allow /chips give",
    "suit_letters": "Show suits as S H D C, for phones that bend the cards",
    "hints": "Allow the Hint button",
    "moderator_role": "A role that may use /casino, but for import, reset and this setting",
    "no_moderator_role": "Clear the moderator role",
}


def rules_in_full(rules: Rules) -> str:
    return lines(*(f"- {text.in_full(getattr(rules, name))}" for name, text in RULE_TEXT.items()))


def rules_in_brief(rules: Rules) -> str:
    return " · ".join(text.in_brief(getattr(rules, name)) for name, text in RULE_TEXT.items())
