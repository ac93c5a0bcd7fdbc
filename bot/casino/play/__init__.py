"""Dealing rounds, timing them, and counting the finished ones."""
