"""The `blackjack-bot` command, where the parts are put together."""
