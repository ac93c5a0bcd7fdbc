"""Wallets, and the chips that come other than by play."""
