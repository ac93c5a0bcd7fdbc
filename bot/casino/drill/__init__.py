"""The drill: its lessons, and the questions of each topic."""
