"""A player's own choices, and the bets that are suggested as they type."""

from bot.casino.players.preferences import Preferences, Suggestion, Suggestions
from bot.engine.chips import decimal
from bot.model.amounts import LONGEST
from bot.model.languages import LANGUAGES
from bot.screens.language import Language, later
from bot.screens.screen import Action, Button, Screen, Style, button_id, emoji_as_names, lines

_LONGEST_LABEL = 100
_IN_A_ROW = 3
_FOLLOW_DISCORD = "discord"
_TIPS = {
    True: later("Tips are **on**."),
    False: later("Tips are **off**."),
    None: later("Tips are on **for private hands only**."),
}


def me(lang: Language, chosen: Preferences) -> Screen:
    private = chosen.private or chosen.always_private
    text = lines(
        "### " + lang.say("How you like to play"),
        lang.say("Your hands are **private**.") if private else lang.say("Your hands are **public**."),
        lang.say(_TIPS[chosen.tips]),
        lang.say("Cards are shown **in words**.")
        if chosen.in_words
        else lang.say("Cards are shown **as art**."),
        lang.say("Your language is **{language}**.", language=lang.locale.name)
        if chosen.language in LANGUAGES
        else lang.say("Your language follows **your Discord**."),
    )
    hands = lang.say("Play in public") if private else lang.say("Play in private")
    cards = lang.say("Cards as art") if chosen.in_words else lang.say("Cards in words")
    rows = [
        [Button(hands, button_id(Action.SET_PRIVATE, int(not private)), live=not chosen.always_private)],
        [tips_button(lang, on) for on in (True, False) if on is not chosen.tips],
        [
            Button(cards, button_id(Action.SET_CARDS, int(not chosen.in_words))),
            Button("🌐 " + lang.say("Language"), button_id(Action.LANGUAGES)),
        ],
    ]
    footer = lines(
        lang.say("This server keeps every solo hand private.") if chosen.always_private else None,
        lang.say("A tip names the better move under your result."),
        lang.say("Words suit a screen reader. A table uses them if anyone seated does."),
    )
    return Screen(text, rows, footer=footer)


def tips_button(lang: Language, on: bool) -> Button:
    label = lang.say("Turn tips on") if on else lang.say("Turn tips off")
    return Button(label, button_id(Action.SET_TIPS, int(on)))


def languages(lang: Language, chosen: Preferences) -> Screen:
    text = lines(
        "### 🌐 " + lang.say("Language"),
        lang.say(
            "This is the language of your own hands and of the answers that only you see, in this server."
        ),
    )
    names = {_FOLLOW_DISCORD: lang.say("Follow my Discord"), **LANGUAGES}
    present = chosen.language or _FOLLOW_DISCORD
    follow, *others = (
        Button(name, button_id(Action.SET_LANGUAGE, code), Style.BLUE if code == present else Style.GREY)
        for code, name in names.items()
    )
    rows = [[follow], *(others[at : at + _IN_A_ROW] for at in range(0, len(others), _IN_A_ROW))]
    return Screen(
        text, rows, footer=lang.say("The translations are made by a language model, and may have mistakes.")
    )


def bet_choices(lang: Language, typed: str, found: Suggestions) -> list[tuple[str, str]]:
    """Labels and values. What was typed comes first, since Enter takes the first choice."""
    choices = [(_label(lang, each), decimal(each.amount)) for each in found.others]
    if typed := typed.strip()[: LONGEST + 1]:
        label = emoji_as_names(lang.chips(found.typed)) if found.typed else typed
        if found.typed and found.typed > found.balance:
            label = lang.say("{amount} (more than you have)", amount=lang.amount(found.typed))
        choices.insert(0, (label[:_LONGEST_LABEL], typed))
    return choices


def _label(lang: Language, suggestion: Suggestion) -> str:
    amount = lang.amount(suggestion.amount)
    if suggestion.percent is None:
        return lang.say("{amount} (your last bet)", amount=amount)
    if suggestion.percent == 100:
        return lang.say("{amount} (all your chips)", amount=amount)
    return lang.say(
        "{amount} ({share} of your chips)", amount=amount, share=lang.percent(suggestion.percent / 100, 0)
    )
