"""The words for each setting, as `/casino settings` describes its options and lays out its page."""

from bot.screens.language import later

SETTING_TEXT = {
    "min_bet": later("The smallest bet"),
    "max_bet": later("The largest bet"),
    "starting_chips": later("What a new player gets"),
    "daily_chips": later("What /chips daily gives; 0 turns it off"),
    "gifts": later("Allow /chips give"),
    "suit_letters": later("Show suits as S H D C, for phones that draw them badly"),
    "hints": later("Allow the Hint button"),
    "moderator_role": later("A role that may use /casino, but for import, reset, the log and this setting"),
    "newcomer_days": later("Days as a member before someone may give chips or enter a tournament"),
    "no_moderator_role": later("Clear the moderator role"),
    "log_channel": later("Where every moderator's change is posted"),
    "no_log_channel": later("Stop posting the log"),
    "symbol": later("An emoji or a short sign to show in place of the word chips"),
    "no_symbol": later("Go back to the word chips"),
    "language": later("The language of messages that everyone sees"),
    "private_hands": later("Show every solo hand only to its player"),
}

OPENERS_LANGUAGE_TEXT = later("The language of whoever opens each message")

SECTIONS = {
    later("At the table"): {
        "min_bet": later("Smallest bet"),
        "max_bet": later("Largest bet"),
        "hints": later("Hints"),
        "private_hands": later("Private hands"),
    },
    later("Chips"): {
        "starting_chips": later("Starting chips"),
        "daily_chips": later("Daily chips"),
        "gifts": later("Gifts"),
        # Translators: How many days a new member waits before they may give chips or enter a tournament.
        "newcomer_days": later("Days that newcomers wait"),
    },
    later("Appearance"): {
        "symbol": later("Symbol for chips"),
        "suit_letters": later("Suits as letters"),
        "language": later("Language"),
    },
    later("Moderation"): {
        "moderator_role": later("Moderator role"),
        "log_channel": later("Log channel"),
    },
}
"""Each heading of the page, with the label of each setting under it."""
