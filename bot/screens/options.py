"""The words for each rule. The slash options and the command line's help use them too."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from bot.engine.rules import RULES, Rules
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
        later("Decks in the shoe"),
        lambda lang, decks: lang.plural(
            "The shoe has {count} deck, shuffled afresh for every round.",
            "The shoe has {count} decks, shuffled afresh for every round.",
            decks,
        ),
        lambda lang, decks: lang.plural("{count} deck", "{count} decks", decks),
    ),
    "blackjack_pays": RuleText(
        later("What a blackjack wins"),
        lambda lang, odds: lang.say("Blackjack pays {odds}, and insurance pays 2:1.", odds=odds),
        lambda lang, odds: lang.say("blackjack pays {odds}", odds=odds),
    ),
    "soft17": RuleText(
        later("What the dealer does on soft 17"),
        _by_choice(
            {"stand": later("The dealer stands on soft 17."), "hit": later("The dealer hits soft 17.")}
        ),
        _by_choice({"stand": later("dealer stands on soft 17"), "hit": later("dealer hits soft 17")}),
    ),
    "hole_card": RuleText(
        later("Whether the dealer takes a hole card and peeks; with none, there is no surrender"),
        _by_choice(
            {
                "peek": later("The dealer checks for blackjack before you play."),
                "none": later(
                    "The dealer takes no second card until you have played."
                    " A blackjack then takes doubled and split bets too, and there is no surrender."
                ),
            }
        ),
        # Translators: the hole card is the dealer's face-down card. To peek is to check it for blackjack.
        _by_choice({"peek": later("dealer peeks"), "none": later("no hole card")}),
    ),
    "double": RuleText(
        later("The hard totals that may be doubled, or any two cards"),
        _by_choice(
            {
                "any": later("You may double on any two cards."),
                "9-11": later("You may double only on a hard 9, 10 or 11."),
                "10-11": later("You may double only on a hard 10 or 11."),
            }
        ),
        _by_choice(
            {
                "any": later("double on any two cards"),
                "9-11": later("double on 9-11"),
                "10-11": later("double on 10-11"),
            }
        ),
    ),
    "das": RuleText(
        later("Allow doubling after a split"),
        _by_choice(
            {True: later("You may double after a split."), False: later("You may not double after a split.")}
        ),
        _by_choice({True: later("double after split"), False: later("no double after split")}),
    ),
    "max_hands": RuleText(
        later("The most hands that splitting can make"),
        # Translators: {hands} is 2, 3 or 4.
        lambda lang, hands: lang.say("You may split into as many as {hands} hands.", hands=hands),
        # Translators: a rule in brief, giving the most hands that splitting can make: 2, 3 or 4.
        lambda lang, hands: lang.say("split to {hands} hands", hands=hands),
    ),
    "resplit_aces": RuleText(
        later("Allow splitting aces again"),
        _by_choice({True: later("Aces may be split again."), False: later("Aces may be split only once.")}),
        _by_choice(
            {
                # Translators: a rule in brief, not an order. Aces that were split may be split again.
                True: later("resplit aces"),
                # Translators: a rule in brief, not an order. Aces may be split only once.
                False: later("split aces once"),
            }
        ),
    ),
    "hit_split_aces": RuleText(
        later("Allow hitting and doubling split aces"),
        _by_choice(
            {True: later("Split aces play on like any hand."), False: later("Split aces get one card each.")}
        ),
        _by_choice(
            {
                # Translators: a rule in brief, not an order. Aces that were split may take more cards.
                True: later("hit split aces"),
                # Translators: a rule in brief. Each ace that was split gets only one more card.
                False: later("one card to split aces"),
            }
        ),
    ),
    "surrender": RuleText(
        later("Allow late surrender"),
        _by_choice(
            {True: later("You may surrender your first two cards."), False: later("You may not surrender.")}
        ),
        # Translators: surrender is "late" when it comes only after the dealer has checked for blackjack.
        _by_choice({True: later("late surrender"), False: later("no surrender")}),
    ),
}

# Discord cuts a choice off at 100 characters, so each names only the rules that set its game apart.
PRESET_LABELS = {
    "standard": later("Standard: 6 decks, dealer stands on soft 17, surrender"),
    "european": later("European: 6 decks, no hole card, double on 9-11"),
    "atlantic-city": later("Atlantic City: 8 decks, dealer stands on soft 17, surrender"),
    "vegas-strip": later("Vegas Strip: 4 decks, dealer stands on soft 17, no surrender"),
    "vegas-downtown": later("Downtown Vegas: 2 decks, dealer hits soft 17, no surrender"),
    "reno": later("Reno: 1 deck, dealer hits soft 17, double on 10-11"),
    "american": later("American: 6 decks, dealer hits soft 17, surrender"),
}
_USUAL = {(rule.name, rule.default) for rule in RULES if rule.format > 1}
"""Choices that go without saying where room is short."""


def preset_label(lang: Language, name: str) -> str:
    return lang.say(PRESET_LABELS[name])


def rules_in_full(lang: Language, rules: Rules) -> str:
    return lines(*(f"- {text.in_full(lang, choice)}" for _, text, choice in _chosen(rules)))


def rule_phrases(lang: Language, rules: Rules) -> list[str]:
    return [
        text.in_brief(lang, choice) for name, text, choice in _chosen(rules) if (name, choice) not in _USUAL
    ]


def rules_in_brief(lang: Language, rules: Rules) -> str:
    return " · ".join(rule_phrases(lang, rules))


def _chosen(rules: Rules) -> list[tuple[str, RuleText, Any]]:
    """Each rule with its words and its choice, less those that another rule has made moot."""
    moot = {"resplit_aces": rules.max_hands == 2, "surrender": not rules.peeks}
    return [(name, text, getattr(rules, name)) for name, text in RULE_TEXT.items() if not moot.get(name)]
