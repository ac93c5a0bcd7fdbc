"""A player's standing, preferences, breaks and data."""
