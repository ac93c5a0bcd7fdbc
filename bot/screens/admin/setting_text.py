"""The words for each setting, as `/casino settings` describes its options."""

SETTING_TEXT = {
    "min_bet": "The smallest bet",
    "max_bet": "The largest bet",
    "starting_chips": "What a new player gets",
    "daily_chips": "What /chips daily gives; 0 turns it off",
    "gifts": "Allow /chips give",
    "suit_letters": "Show suits as S H D C, for phones that bend the cards",
    "hints": "Allow the Hint button",
    "moderator_role": "A role that may use /casino, but for import, reset and this setting",
    "newcomer_days": "Days as a member before someone may give chips or enter a tournament",
    "no_moderator_role": "Clear the moderator role",
    "symbol": "An emoji or a short sign to show in place of the word chips",
    "no_symbol": "Go back to the word chips",
    "language": "The language of messages that everyone sees",
}

OPENERS_LANGUAGE_TEXT = "The language of whoever opens each message"
