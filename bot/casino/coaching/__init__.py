"""Hints, charts and the daily puzzle."""
