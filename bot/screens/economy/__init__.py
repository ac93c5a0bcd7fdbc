"""Balances and the daily chips."""
