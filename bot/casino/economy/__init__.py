"""A player's chips, standing and data."""
