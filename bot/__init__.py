"""A self-hosted blackjack bot for Discord."""

__version__ = "1.2.0"
