"""Balances, results and personal data."""
