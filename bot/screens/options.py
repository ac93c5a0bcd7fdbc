"""The words for each rule. The slash options and the command line's help use them too."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from bot.engine.rules import MAX_HANDS, Rules
from bot.screens.language import Language, later
from bot.screens.screen import lines


class RuleText(NamedTuple):
    description: str
    in_full: Callable[[Language, Any], str]
    in_brief: Callable[[Language, Any], str]


def _by_choice(texts: Mapping[Any, str]) -> Callable[[Language, Any], str]:
    return lambda lang, choice: lang.say(texts[choice])


RULE_TEXT = {
    "decks": RuleText(
        "Decks in the shoe",
        lambda lang, decks: lang.plural(
            "The shoe has {count} deck, shuffled afresh for every round.",
            "The shoe has {count} decks, shuffled afresh for every round.",
            decks,
        ),
        lambda lang, decks: lang.plural("{count} deck", "{count} decks", decks),
    ),
    "blackjack_pays": RuleText(
        "What a blackjack wins",
        lambda lang, odds: lang.say("Blackjack pays {odds}, and insurance pays 2:1.", odds=odds),
        lambda lang, odds: lang.say("blackjack pays {odds}", odds=odds),
    ),
    "soft17": RuleText(
        "What the dealer does on soft 17",
        _by_choice(
            {"stand": later("The dealer stands on soft 17."), "hit": later("The dealer hits soft 17.")}
        ),
        _by_choice({"stand": later("dealer stands on soft 17"), "hit": later("dealer hits soft 17")}),
    ),
    "das": RuleText(
        "Allow doubling after a split",
        _by_choice(
            {
                True: later("You may double on any two cards, also after a split."),
                False: later("You may double on any two cards, but not after a split."),
            }
        ),
        _by_choice({True: later("double after split"), False: later("no double after split")}),
    ),
    "surrender": RuleText(
        "Allow late surrender",
        _by_choice(
            {True: later("You may surrender your first two cards."), False: later("You may not surrender.")}
        ),
        _by_choice({True: later("late surrender"), False: later("no surrender")}),
    ),
}


def rules_in_full(lang: Language, rules: Rules) -> str:
    chosen = (text.in_full(lang, getattr(rules, name)) for name, text in RULE_TEXT.items())
    fixed = (
        lang.say(
            "You may split into as many as {hands} hands. Split aces get one card each.", hands=MAX_HANDS
        ),
        lang.say("The dealer checks for blackjack before you play."),
    )
    return lines(*(f"- {line}" for line in (*chosen, *fixed)))


def rule_phrases(lang: Language, rules: Rules) -> list[str]:
    return [text.in_brief(lang, getattr(rules, name)) for name, text in RULE_TEXT.items()]


def rules_in_brief(lang: Language, rules: Rules) -> str:
    return " · ".join(rule_phrases(lang, rules))
