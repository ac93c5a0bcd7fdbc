"""Tournaments, seasons and their champions."""
